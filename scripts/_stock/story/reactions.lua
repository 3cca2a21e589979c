-- What a rule can do. A reaction is a table with one of these names as a key, such as
-- `{ say = "Halt!", by = "guard" }`. To add one of your own, put it in this table.
local rt = require("retrace")
local story = require("_stock.story.memory")

---@class Reaction
---@field takes table<string, string> the Lua types of its keys, its own name among them
---@field start fun(sequence: Sequence, step: table)
---@field is_busy? fun(sequence: Sequence): boolean the sequence waits while this is true

---@type table<string, Reaction>
local reactions = {}

---The scene's `dialogue`. A scene without one gets a plain one.
---@param sequence Sequence
---@return Dialogue
local function dialogue_for(sequence)
  local found = story.find("dialogue")
  sequence.subject = found and found.object or rt.spawn({ components = { dialogue = {} } })
  return sequence.subject:get("dialogue")
end

---A component of the object that the present reaction is waiting for, while that is in the game.
---@param sequence Sequence
---@param name string
---@return any
local function awaited(sequence, name)
  local subject = sequence.subject
  local component = subject and subject:alive() and subject.active and subject:get(name)
  return component and component.enabled and component or nil
end

---@param sequence Sequence
---@return boolean
local function is_talking(sequence)
  local dialogue = awaited(sequence, "dialogue")
  return dialogue ~= nil and dialogue:is_open()
end

reactions.say = {
  takes = { say = "string", by = "string", seconds = "number" },
  start = function(sequence, step)
    local speaker = step.by and sequence:find(step.by) or sequence.walker
    dialogue_for(sequence):say(step.say, speaker, step.seconds)
  end,
  is_busy = is_talking,
}

reactions.choose = {
  takes = { choose = "table" },
  start = function(sequence, step)
    local texts = {}
    for at, choice in ipairs(step.choose) do
      texts[at] = sequence:allows(choice.when) and choice.text or false
    end
    dialogue_for(sequence):ask(texts, sequence.object)
  end,
  is_busy = is_talking,
}

reactions.sound = {
  takes = { sound = "string", volume = "number", pitch = "number" },
  start = function(_, step)
    rt.audio.play(step.sound, { volume = step.volume, pitch = step.pitch })
  end,
}

reactions.animate = {
  takes = { animate = "string", on = "string", wait = "boolean" },
  start = function(sequence, step)
    local object = sequence:find(step.on)
    local sprite = object:get("sprite")
    if sprite then
      sprite.speed = sprite.speed > 0 and sprite.speed or 1
      sprite:play(step.animate, 1)
    end
    object:send("play_animation", step.animate)
    sequence.subject = step.wait ~= false and object or nil
  end,
  is_busy = function(sequence)
    local subject, sprite = sequence.subject, awaited(sequence, "sprite")
    if sprite and sprite.repeats == 1 and sprite.speed > 0 and not sprite:finished() then
      return true
    end
    return subject ~= nil and subject:alive() and subject.active and subject:send("is_busy") == true
  end,
}

reactions.walk = {
  takes = { walk = "table", on = "string" },
  start = function(sequence, step)
    sequence.subject = step.on and sequence:find(step.on) or sequence.walker
    local walker = awaited(sequence, "walker")
    if not walker then
      sequence:fail("there is no walker to send")
    end
    walker:walk_to(step.walk)
  end,
  is_busy = function(sequence)
    local walker = awaited(sequence, "walker")
    return walker ~= nil and walker.phase ~= "idle" and walker.speed > 0
  end,
}

reactions.set = {
  takes = { set = "string", to = "boolean number string" },
  start = function(_, step)
    story.flags[step.set] = step.to == nil or step.to
  end,
}

reactions.give = {
  takes = { give = "string" },
  start = function(sequence, step)
    if not story.give(step.give) then
      sequence:finish() -- what follows would hide the thing, or note that it was taken
    end
  end,
}

reactions.take = {
  takes = { take = "string" },
  start = function(_, step)
    story.take(step.take)
  end,
}

for verb, is_shown in pairs({ show = true, hide = false }) do
  reactions[verb] = {
    takes = { [verb] = "string" },
    start = function(sequence, step)
      story.show(sequence:find(step[verb]), is_shown)
    end,
  }
end

for verb, is_enabled in pairs({ enable = true, disable = false }) do
  reactions[verb] = {
    takes = { [verb] = "string", on = "string" },
    start = function(sequence, step)
      local object = sequence:find(step.on)
      if not object:get(step[verb]) then
        sequence:fail(('%s has no component "%s"'):format(tostring(object), step[verb]))
      end
      story.enable(object, step[verb], is_enabled)
    end,
  }
end

reactions.go = {
  takes = { go = "string", entrance = "string" },
  start = function(_, step)
    story.go(step.go, step.entrance)
  end,
  is_busy = function()
    local room = story.find("room")
    return room ~= nil and room.destination ~= ""
  end,
}

reactions.call = {
  takes = { call = "string", on = "string", with = "table" },
  start = function(sequence, step)
    sequence:find(step.on):send(step.call, unpack(step.with or {}))
  end,
}

return reactions
