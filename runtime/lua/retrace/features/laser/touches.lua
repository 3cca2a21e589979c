-- Which optics each emitter's beam is on, and the callbacks when that changes.
--
-- The runtime keeps this, rather than the emitter, because a behaviour that is disabled or whose
-- object is inactive no longer runs, and its optics must still hear that the light has gone.
local callbacks = require("retrace.core.objects.callbacks")
local clear_table = require("table.clear")
local native = require("retrace.base.native")
local state = require("retrace.core.sim.state")
local store = require("retrace.core.store")

local touches = {}

---Keeps those of a save's beams whose emitters are there.
---@param beams table
---@return table
local function check_beams(beams)
  local kept = {}
  for _, beam in ipairs(beams) do
    if type(beam) == "table" and store.is_object(beam.laser) and type(beam.optics) == "table" then
      local optics = {}
      for _, object in pairs(beam.optics) do
        optics[#optics + 1] = store.is_object(object) and object or nil
      end
      kept[#kept + 1] = { laser = beam.laser, optics = optics }
    end
  end
  return kept
end

---`beams` is a list of {laser, optics}, for the emitters that are touching something.
touches.state_table = state.new(
  "laser",
  { beams = {} },
  { fields = { beams = { type = "table", check = check_beams } } }
)

local lit = touches.state_table.values

---@type table<retrace.Object, true>
local has_shone = {}

-- The first hit on each optic, in the order of the runs and by object.
local function first_hits(laser, runs)
  local hits, by_object = {}, {}
  local function add(run, object, point, normal)
    if object and not by_object[object] then
      by_object[object] = true
      local hit = { object = object, point = point, normal = normal, laser = laser }
      hit.direction, hit.color = run.direction, run.color
      table.insert(hits, hit)
    end
  end
  for _, run in ipairs(runs) do
    for _, crossing in ipairs(run.crossings) do
      add(run, crossing.object, crossing.point, crossing.normal)
    end
    add(run, run.object, run.to, run.normal)
  end
  return hits, by_object
end

-- Stores what the emitter touches now, and returns what it touched before.
local function replace(laser, hits)
  local optics, place = {}, #lit.beams + 1
  for index, hit in ipairs(hits) do
    optics[index] = hit.object
  end
  for index, beam in ipairs(lit.beams) do
    place = beam.laser == laser and index or place
  end
  local before = lit.beams[place]
  if #optics > 0 then
    lit.beams[place] = { laser = laser, optics = optics }
  elseif before then
    table.remove(lit.beams, place)
  end
  return before and before.optics or {}
end

---@param laser retrace.Object
---@param runs retrace.BeamRun[]
function touches.update(laser, runs)
  has_shone[laser] = true
  local hits, is_touched = first_hits(laser, runs)
  local was_touched = {}
  for _, object in ipairs(replace(laser, hits)) do
    was_touched[object] = true
    if not is_touched[object] then
      callbacks.notify(object, "on_beam_exit", laser)
    end
  end
  for _, hit in ipairs(hits) do
    if not was_touched[hit.object] then
      callbacks.notify(hit.object, "on_beam_enter", hit)
    end
  end
end

-- An emitter that is merely held by a pause or a rewind is still shining.
local function has_gone_out(laser, flags)
  if not (store.is_alive(laser) and store.has(laser.slot, native.C.OBJECT_IN_PLAY)) then
    return flags == native.C.OBJECT_IN_PLAY
  end
  return not has_shone[laser] and store.has(laser.slot, flags)
end

local function put_out_dark_beams(flags)
  local dark = {}
  for _, beam in ipairs(lit.beams) do
    dark[#dark + 1] = has_gone_out(beam.laser, flags) and beam.laser or nil
  end
  for _, laser in ipairs(dark) do
    touches.update(laser, {})
  end
end

---Puts out the beams that nothing has shone in this tick. With no lasers it makes no garbage.
---@param flags integer those that an object needs to run in this tick
function touches.end_tick(flags)
  if #lit.beams > 0 then
    put_out_dark_beams(flags)
  end
  clear_table(has_shone)
end

return touches
