-- Plays one rule, on an object of its own that ends when the rule does.
--
-- Its place in the rules is a list of numbers, looked up afresh at each step. So an edit takes effect
-- in mid-sequence, and a list of reactions can be saved and rewound at any point. A walker ignores
-- clicks only while this object lives, and every way of failing ends it.
local conditions = require("_stock.story.conditions")
local reactions = require("_stock.story.reactions")
local rt = require("retrace")
local rules = require("_stock.story.rules")

---@class Sequence : retrace.Behaviour
---@field walker retrace.Object?
---@field target retrace.Object?
---@field subject retrace.Object?
---@field place integer[]
local Sequence = rt.behaviour({
  order = -5, -- after the dialogue and before the walker, so that no tick is lost between them
  properties = { rules = { default = "", doc = "The module that the rule is in" } },
  state = {
    walker = { type = "object" },
    target = { type = "object" },
    on = { type = "string", optional = true },
    using = { type = "string", optional = true },
    place = { default = {}, doc = "The rule and its step, then a choice and its step, and so on" },
    stage = { type = "enum", options = { "next", "delay", "reaction", "function", "working" } },
    delay = { type = "integer", doc = "Ticks still to wait" },
    verb = { default = "", doc = "The reaction that is under way" },
    subject = { type = "object", doc = "What that reaction is waiting for" },
    task = { type = "integer", optional = true, doc = "The coroutine of a step that is a function" },
  },
})

---@param rule integer
---@param occasion Occasion
function Sequence:begin(rule, occasion)
  self.walker, self.target = occasion.walker, occasion.target
  self.on, self.using, self.place = occasion.on, occasion.using, { rule, 0 }
  local walker = self.walker and self.walker:get("walker")
  if walker then
    walker.sequence = self.object
  end
  self:update()
end

---Ends the rule here.
function Sequence:finish()
  self.object:destroy()
end

---Ends the rule, and raises an error that says where in it.
---@param message string
---@return any
function Sequence:fail(message)
  self:finish()
  local place = ("rule %d, reaction %d"):format(self.place[1], self.place[2])
  error(("%s: %s: %s"):format(rules.file_of(self.rules), place, message), 0)
end

---The object of this name; with no name, the one that was used.
---@param name? string
---@return retrace.Object
function Sequence:find(name)
  if name then
    local object = rt.find(name)
    if object then
      return object
    end
    return self:fail(('there is no object named "%s"'):format(name))
  elseif self.target and self.target:alive() then
    return self.target
  end
  return self:fail("say which object, with on")
end

---@param when table|function|nil
---@return boolean
function Sequence:allows(when)
  local occasion = { walker = self.walker, target = self.target, on = self.on, using = self.using }
  return conditions.hold(when, occasion)
end

---The step at the present place, and the rule or choice that it is part of. An edit may have taken
---either away.
---@return any step
---@return table? owner
function Sequence:step()
  local owners, step, owner = require(self.rules), nil, nil
  for at = 1, #self.place, 2 do
    owner = type(owners) == "table" and owners[self.place[at]] or nil
    local run = owner and owner.run
    step = (type(run) == "table" and run or { run })[self.place[at + 1]]
    owners = type(step) == "table" and step.choose
  end
  return step, owner
end

---@param step table
---@return integer ticks
local function ticks_before(step)
  return step.delay and step.delay > 0 and math.max(1, math.ceil(step.delay * 60 - 1e-6)) or 0
end

---@param step table
function Sequence:start_reaction(step)
  self.verb, self.subject = rules.verb_of(step) or "", nil
  if self.verb ~= "" then
    reactions[self.verb].start(self, step)
  end
end

---@return boolean
function Sequence:is_reacting()
  local reaction = reactions[self.verb]
  return reaction ~= nil and reaction.is_busy ~= nil and reaction.is_busy(self)
end

---The number of the choice that has just been made, if the last reaction offered any.
---@return integer?
function Sequence:answer()
  if self.verb == "choose" and self.subject and self.subject:alive() then
    return self.subject:get("dialogue").answer
  end
  return nil
end

---For a rule that is a function: plays a reaction and waits for its end.
---@param step table
---@return integer? answer the number of the choice, for `choose`
function Sequence:react(step)
  rules.check_step(rules.file_of(self.rules) .. ": react", step)
  if not self:allows(step.when) then
    return nil
  elseif ticks_before(step) > 0 then
    rt.wait(step.delay)
  end
  self:start_reaction(step)
  rt.wait_until(function()
    return self.object:alive() and not self:is_reacting()
  end)
  return self:answer()
end

---Moves on to the next step, coming out of a choice at its end.
---@return string stage
function Sequence:move_on()
  local place = self.place
  place[#place] = place[#place] + 1
  local step, owner = self:step()
  if step == nil and #place <= 2 then
    self:finish()
  elseif step == nil then
    place[#place], place[#place - 1] = nil, nil
    place[#place] = place[#place] - (owner and owner.again and 1 or 0)
  elseif type(step) == "function" then
    self.task = self:run(step)
    return "function"
  elseif self:allows(step.when) then
    self.delay = ticks_before(step)
    return "delay"
  end
  return "next"
end

---Does the work of one stage.
---@param stage string
---@return string? next_stage nil if this one must wait
function Sequence:work(stage)
  if stage == "next" then
    return self:move_on()
  elseif stage == "function" then
    return not self:pending(self.task) and "next" or nil
  elseif stage == "delay" and self.delay > 0 then
    self.delay = self.delay - 1
    return nil
  elseif stage == "delay" then
    local step = self:step()
    self:start_reaction(type(step) == "table" and step or {})
    return "reaction"
  elseif self:is_reacting() then
    return nil
  end
  local answer = self:answer()
  if answer then
    table.insert(self.place, answer)
    table.insert(self.place, 0)
  end
  return "next"
end

function Sequence:update()
  -- The stage is "working" between updates only if the last one raised an error.
  if self.stage == "working" or #self.place < 2 then
    return self:finish()
  end
  local stage = self.stage
  self.stage = "working"
  while self.object:alive() do
    local next_stage = self:work(stage)
    if not next_stage then
      break
    end
    stage = next_stage
  end
  self.stage = stage
end

---A save cannot hold a coroutine, so the rule goes on from the step after it.
function Sequence:on_load()
  self.task = nil
end

return Sequence
