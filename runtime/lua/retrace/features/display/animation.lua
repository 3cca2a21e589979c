-- Plays sprites' animations. A playback only says when it began and how fast it goes, so nothing is
-- written while it keeps pace with world time, and a rewind takes it back for free. One whose object
-- is out of step with that time (inactive, running in a pause, timeless) has its start moved.
local callbacks = require("retrace.core.objects.callbacks")
local canvas = require("retrace.features.display.canvas")
local clock = require("retrace.core.sim.clock")
local core_component = require("retrace.core.objects.core_component")
local dispatch = require("retrace.core.objects.dispatch")
local log = require("retrace.base.log")
local native = require("retrace.base.native")
local sheets = require("retrace.features.display.sheets")
local slot_map = require("retrace.base.slot_map")
local store = require("retrace.core.store")

local C = native.C

---The sprite's declared state. It is replaced, never changed.
---@class retrace.Playback
---@field animation string
---@field since integer a tick of world time
---@field played number how much had played by then: seconds, or frames of a grid
---@field rate number how much more plays in a second

---@class retrace.Playing
---@field playback retrace.Playback
---@field length number of the whole, or of one loop
---@field loops boolean

local animation = {}

-- An end that is due exactly on a tick must not be late for it through rounding.
local NUDGE = 1e-7

local all_playing = slot_map()
---@type table<integer, retrace.Playing>, integer[]
local playing, slots = all_playing.values, all_playing.slots
local ticks_before = 0

-- Sprites whose playback is not yet the one called for. It is stored later rather than at each
-- write, because a rewind or a saved game puts the fields back one at a time, in any order.
local unsettled = slot_map() -- of their sheets

-- What is wrong with each sprite whose sheet does not have its animation.
local problems = slot_map()

---@param playback retrace.Playback
---@param ticks integer world time
---@return number
local function played_by(playback, ticks)
  return playback.played + playback.rate * (ticks - playback.since) / clock.RATE
end

---A `frame` holds the sprite still. Without one, an export that has no tags plays all its frames.
---@param values table
---@param sheet retrace.Sheet
---@return string?
local function wanted_animation(values, sheet)
  if values.frame then
    return nil
  end
  local is_untagged = sheet.is_timed and not next(sheet.tags) and sheet.cut.frame_count > 1
  return values.animation or (is_untagged and "all" or nil)
end

---The playback that the properties call for: a new one for a new animation, and one that keeps its
---place for a new speed.
---@param values table
---@param sheet retrace.Sheet
---@return retrace.Playback?
local function wanted_playback(values, sheet)
  local name, old, now = wanted_animation(values, sheet), values.playback, clock.world.ticks
  local rate = values.speed * (sheet.is_timed and 1 or values.fps)
  if not name then
    return nil
  elseif not old or old.animation ~= name then
    return { animation = name, since = now, played = 0, rate = rate }
  elseif old.rate ~= rate then
    return { animation = name, since = now, played = played_by(old, now), rate = rate }
  end
  return old
end

---Brings the sprite's clip and clock up to date with its values.
---@param slot integer
---@param values table
---@param sheet retrace.Sheet
---@param is_arriving boolean?
function animation.apply(slot, values, sheet, is_arriving)
  local look, playback = canvas.sprites[slot], wanted_playback(values, sheet)
  if is_arriving and playback ~= values.playback then
    values = core_component.own_values(store.components[slot].sprite)
    values.playback = playback
  end
  unsettled:set(slot, playback ~= values.playback and sheet or nil)
  local clip = playback and sheets.clip(sheet, playback.animation)
  problems:set(
    slot,
    playback and not clip and sheets.no_such_clip(sheet, playback.animation) or nil
  )
  if not (playback and clip) then
    local frame = values.frame or 0
    look.clip.from, look.clip.to, look.offset, look.speed = frame, frame, 0, 0
    all_playing:set(slot, playback and { playback = playback, length = math.huge, loops = false })
    return
  end
  -- Assigning the whole table cannot be compiled, and would spoil every write to a component.
  look.clip.from, look.clip.to, look.clip.direction = clip.from, clip.to, clip.direction
  look.clip.passes = values.repeats or clip.passes
  look.offset, look.speed = played_by(playback, 0), playback.rate
  all_playing:set(slot, {
    playback = playback,
    length = C.clip_seconds(sheet.cut, look.clip),
    loops = look.clip.passes == 0,
  })
end

---@param slot integer
function animation.stop(slot)
  unsettled:set(slot, nil)
  problems:set(slot, nil)
  all_playing:set(slot, nil)
end

---@param slot integer
---@return integer frame from 0
function animation.frame(slot)
  local look = canvas.sprites[slot]
  return C.clip_frame(look.sheet, look.clip, look.offset + look.speed * clock.time())
end

---How many times it has reached its end by this tick.
---@param entry retrace.Playing
---@param ticks integer
---@return integer
local function ends_by(entry, ticks)
  local ends = math.floor((played_by(entry.playback, ticks) + NUDGE) / entry.length)
  return math.min(math.max(ends, 0), entry.loops and math.huge or 1)
end

---@param slot integer
---@return boolean
function animation.has_ended(slot)
  local entry = playing[slot]
  return entry ~= nil and not entry.loops and ends_by(entry, clock.world.ticks) > 0
end

---@param slot integer
---@param ticks integer
local function delay(slot, ticks)
  local old = playing[slot].playback
  local new =
    { animation = old.animation, since = old.since + ticks, played = old.played, rate = old.rate }
  core_component.write(store.components[slot].sprite, "playback", new)
end

---@param slot integer
---@return boolean
local function is_rewound(slot)
  return clock.is_rewinding and not store.has(slot, C.OBJECT_IGNORES_REWIND)
end

---Stores the playbacks that the properties now call for.
function animation.settle()
  for at = #unsettled.slots, 1, -1 do
    local slot = unsettled.slots[at]
    local sprite, sheet = store.components[slot].sprite, unsettled.values[slot]
    local values = core_component.values(sprite)
    if is_rewound(slot) then
      animation.apply(slot, values, sheet)
    else
      core_component.write(sprite, "playback", wanted_playback(values, sheet))
    end
  end
end

---Moves the start of each playback whose object does not keep pace with world time in this tick.
function animation.keep_in_step()
  local world_step = clock.world.ticks - ticks_before
  for _, slot in ipairs(slots) do
    local own_step = clock.runs(slot) and 1 or 0
    if own_step ~= world_step and not is_rewound(slot) then
      delay(slot, world_step - own_step)
    end
  end
end

---@param slot integer
---@return boolean
local function ends_now(slot)
  local entry, now = playing[slot], clock.world.ticks
  return entry ~= nil and ends_by(entry, now) > ends_by(entry, now - 1) and clock.runs(slot)
end

---@param pool retrace.InstancePool
---@return boolean
local function has_an_end(pool)
  for _, slot in ipairs(pool.slots) do
    if ends_now(slot) then
      return true
    end
  end
  for _, instance in ipairs(pool.newcomers) do
    if ends_now(instance.object.slot) then
      return true
    end
  end
  return false
end

---Most animations are scenery that no script listens to, so it is the listeners that are looked at.
---@return boolean
local function is_an_end_heard()
  for _, pool in ipairs(dispatch.pools()) do
    local class = pool.definition.class --[[@as table]]
    if (class.on_animation_end or class.on_animation_loop) and has_an_end(pool) then
      return true
    end
  end
  return (dispatch.has_unlisted_pools())
end

---@return {object: retrace.Object, entry: retrace.Playing}[] # in spawn order
local function list_ends()
  local found, count, ends = native.new("uint32_t[?]", #slots), 0, {}
  for _, slot in ipairs(slots) do
    if ends_now(slot) then
      found[count], count = slot, count + 1
    end
  end
  C.world_sort_by_spawn(store.world, found, count)
  for at = 0, count - 1 do
    ends[at + 1] = { object = store.objects[found[at]], entry = playing[found[at]] }
  end
  return ends
end

---Calls `on_animation_end` and `on_animation_loop`.
function animation.announce_ends()
  for _, slot in ipairs(problems.slots) do
    -- Only now, since a script may change the image and then the animation.
    log.warn(problems.values[slot])
  end
  if not (slots[1] and is_an_end_heard()) then
    return
  end
  for _, each in ipairs(list_ends()) do
    local callback = each.entry.loops and "on_animation_loop" or "on_animation_end"
    callbacks.notify(each.object, callback, each.entry.playback.animation)
  end
end

---Call it before the clock moves on.
function animation.before_tick()
  animation.settle()
  ticks_before = clock.world.ticks
end

return animation
