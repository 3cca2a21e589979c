-- Where objects have been, so that the selected one's path as it was played can be drawn beside its
-- path after a retrace. Likely objects are followed from the start, since a designer often selects
-- one only after seeing it go wrong.
local clock = require("retrace.core.sim.clock")
local components = require("retrace.core.objects.components")
local document = require("retrace.scene.document")
local draw = require("retrace.features.display.draw_api")
local effects = require("retrace.core.sim.effects")
local hooks = require("retrace.base.hooks")
local native = require("retrace.base.native")
local rows = require("retrace.tools.inspector.rows")
local state = require("retrace.tools.inspector.state")
local store = require("retrace.core.store")

---@class retrace.Track
---@field object retrace.Object
---@field key any
---@field points any x and y for each tick, in a ring
---@field first integer
---@field last integer

local paths = {}

local MOST_TRACKS, KEPT_TICKS, SHOWN_TICKS, LINGER_TICKS = 200, 1200, 240, 180
local TICKS_BETWEEN_SEARCHES, MOST_SEARCHED = 30, 20000
local OLD_COLOR, NEW_COLOR = "#ff6b6b", "#3fd0c9"

---@type retrace.Track[]
local tracks = {}
---@type table<any, retrace.Track>
local current, played = {}, {}

-- How many ticks have been played for real since the last retrace.
local live_ticks = 0
local scene

-- The spawn number of the last object that has been considered.
local last_considered = 0

local function follow(object)
  local key = rows.key(object.slot)
  if not (current[key] and current[key].object == object) then
    current[key] = {
      object = object,
      key = key,
      points = native.new("float[?]", 2 * KEPT_TICKS),
      first = clock.tick + 1,
      last = clock.tick,
    }
    tracks[math.min(#tracks, 2 * MOST_TRACKS) + 1] = current[key]
  end
end

local function may_move(object)
  for _, component in ipairs(store.components[object.slot]) do
    if components.definition_of(component).class then
      return true
    end
  end
  local body = object:get("body")
  return (body and body.type ~= "static") or object.velocity:length() > 0
end

---Spawned objects that have died make room for others.
local function drop_the_dead()
  local kept = {}
  for _, track in ipairs(tracks) do
    if store.is_alive(track.object) or type(track.key) ~= "string" then
      kept[#kept + 1] = track
    elseif current[track.key] == track then
      current[track.key] = nil
    end
  end
  tracks = kept
end

local function follow_newcomers()
  drop_the_dead()
  if #tracks >= MOST_TRACKS or store.world.alive_count > MOST_SEARCHED then
    return
  end
  for _, object in ipairs(store.all()) do
    if #tracks < MOST_TRACKS and object.spawn_number > last_considered then
      last_considered = object.spawn_number
      if may_move(object) then
        follow(object)
      end
    end
  end
end

local function sample()
  local at = clock.tick % KEPT_TICKS * 2
  for index = 1, #tracks do
    local track = tracks[index]
    if store.is_alive(track.object) then
      local slot = track.object.slot
      local place = store.families[slot].parent == 0 and store.world.position[slot]
        or track.object.world_position
      track.points[at], track.points[at + 1], track.last = place.x, place.y - place.z, clock.tick
    end
  end
end

hooks.on("scene_started", function(started)
  if started ~= scene then
    played = {}
  end
  scene, tracks, current, last_considered = started, {}, {}, 0
  document.each_entry(started, function(entry)
    local object = #tracks < MOST_TRACKS and document.living(entry)
    if object and may_move(object) then
      follow(object)
    end
  end)
end)

hooks.on("ticked", function()
  local selected = state.selected()
  if selected then
    follow(selected)
  end
  if clock.tick % TICKS_BETWEEN_SEARCHES == 0 then
    follow_newcomers()
  end
  sample()
  if not effects.is_retracing then
    live_ticks = live_ticks + 1
    if live_ticks == LINGER_TICKS then
      played = {}
    end
  end
end)

hooks.on("retrace_started", function(restarts)
  if restarts and live_ticks > 0 then
    played, live_ticks = current, 0
  end
end)

---@param track retrace.Track?
---@return number[] points flat, up to the present tick
local function recent_points(track)
  local points = {}
  if track then
    local first = math.max(track.first, track.last - KEPT_TICKS + 1, clock.tick - SHOWN_TICKS)
    for tick = first, math.min(track.last, clock.tick) do
      local at = tick % KEPT_TICKS * 2
      points[#points + 1] = track.points[at]
      points[#points + 1] = track.points[at + 1]
    end
  end
  return points
end

---The object's path as it was played, and as it is now. Both are empty if there has been no retrace.
---@param object retrace.Object
---@return number[] old
---@return number[] new
function paths.of(object)
  local key = rows.key(object.slot)
  return recent_points(played[key]), recent_points(played[key] and current[key])
end

---@param object retrace.Object
---@param pixel number
function paths.draw(object, pixel)
  local old, new = paths.of(object)
  for at = 1, #old - 1, 4 do
    draw.circle(old[at], old[at + 1], 1.8 * pixel, OLD_COLOR)
  end
  if old[1] then
    draw.circle(old[#old - 1], old[#old], 6 * pixel, { outline = OLD_COLOR, width = 1.5 * pixel })
  end
  if new[3] then
    draw.polyline(new, { color = NEW_COLOR, width = 2 * pixel, glow = 5 * pixel })
  end
end

return paths
