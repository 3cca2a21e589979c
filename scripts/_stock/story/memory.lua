-- What an adventure remembers from room to room: flags, the inventory and each room's changes.
--
-- It is all shared state, so it is saved and rewound, and can be preset:
--
--   retrace run adventure --set shared.flags.hatted=true --set 'shared.story.items=["penny"]'
local rt = require("retrace")

local story = {}

---Any name, to any plain value.
story.flags = rt.shared("flags", {})

story.state = rt.shared("story", {
  items = { default = {}, doc = "What the player carries" },
  held = { default = "", doc = "The item on the pointer" },
  entrance = { default = "", doc = "The object at which the player comes into the next room" },
  rooms = { default = {}, doc = "What has changed in each" },
})

---The earliest enabled behaviour of this name on an active object.
---@param name string
---@param accept? fun(behaviour: any): boolean
---@return any
function story.find(name, accept)
  for _, object in ipairs(rt.having(name)) do
    local behaviour = object:get(name)
    if object.active and behaviour.enabled and (not accept or accept(behaviour)) then
      return behaviour
    end
  end
  return nil
end

---The walker that the player steers.
---@return Walker?
function story.player()
  return story.find("walker", function(walker)
    return walker.clicks
  end)
end

---A flag's value; false if it was never set.
---@param name string
---@return any
function story.flag(name)
  return story.flags[name] or false
end

---@param item string
---@return integer? slot
local function slot_of(item)
  for slot, carried in ipairs(story.state.items) do
    if carried == item then
      return slot
    end
  end
  return nil
end

---@param item string
---@return boolean
function story.has(item)
  return slot_of(item) ~= nil
end

---Gives the player an item. If the scene's `inventory` bar is full, it says so instead.
---@param item string
---@return boolean has_it
function story.give(item)
  local items, bar = story.state.items, story.find("inventory")
  if story.has(item) then
    return true
  elseif bar and #items >= bar.slots then
    bar:refuse()
    return false
  end
  items[#items + 1] = item
  if bar then
    bar:welcome(item)
  end
  return true
end

---@param item string
---@return boolean had_it
function story.take(item)
  local slot = slot_of(item)
  if story.state.held == item then
    story.put_away()
  end
  if slot then
    table.remove(story.state.items, slot)
  end
  return slot ~= nil
end

---Takes the held item off the pointer.
---@return string? item
function story.put_away()
  local held = story.state.held
  story.state.held = ""
  return held ~= "" and held or nil
end

---This room's lasting state. `values` is free for scripts to use. `shown` (by object) and `enabled`
---(by object and behaviour) are what the `room` behaviour puts back on each visit.
---@return {values: table, shown: table<string, boolean>, enabled: table<string, table<string, boolean>>}
function story.room()
  local name, rooms = rt.scene() or "", story.state.rooms
  local room = type(rooms[name]) == "table" and rooms[name] or {}
  rooms[name] = room
  room.values, room.shown, room.enabled = room.values or {}, room.shown or {}, room.enabled or {}
  return room
end

---Brings an object into the room or takes it out, for good.
---@param object retrace.Object
---@param is_shown boolean
function story.show(object, is_shown)
  object.active = is_shown
  if is_shown then
    object.visible = true
  end
  if object.name then
    story.room().shown[object.name] = is_shown
  end
end

---Switches one of an object's components on or off, for good.
---@param object retrace.Object
---@param name string
---@param is_enabled boolean
function story.enable(object, name, is_enabled)
  local component = object:get(name)
  if not component then
    error(('%s has no component "%s"'):format(tostring(object), name), 2)
  end
  component.enabled = is_enabled
  if object.name then
    local enabled = story.room().enabled
    enabled[object.name] = enabled[object.name] or {}
    enabled[object.name][name] = is_enabled
  end
end

---Goes to another room, with a fade if this one has a `room` behaviour.
---@param scene string
---@param entrance? string the name of an object there
function story.go(scene, entrance)
  story.state.entrance = entrance or ""
  local room = story.find("room")
  if room then
    room:leave(scene)
  else
    rt.load_scene(scene)
  end
end

---Forgets everything, for a new game.
function story.reset()
  for name in pairs(story.flags) do
    story.flags[name] = nil
  end
  local state = story.state
  state.items, state.held, state.entrance, state.rooms = {}, "", "", {}
end

return story
