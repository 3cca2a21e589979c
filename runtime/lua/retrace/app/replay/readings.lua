-- What the game has read from outside itself, such as saves, so that it can read the same again.
-- A label that is read often is only noted when its answer changes.
local plain = require("retrace.core.schema.plain")

---@class retrace.Readings
---@field answers table<string, {nth: integer, value: any}[]> by label, in order
---@field counts table<string, integer> how often each label has been read
local Readings = {}
Readings.__index = Readings

---@return retrace.Readings
function Readings.new()
  return setmetatable({ answers = {}, counts = {} }, Readings)
end

---Counts a read.
---@param label string
---@return integer nth
function Readings:count(label)
  self.counts[label] = (self.counts[label] or 0) + 1
  return self.counts[label]
end

---Notes the answer to the nth read, in place of any from there on.
---@param label string
---@param nth integer
---@param value any
---@return boolean is_news
function Readings:note(label, nth, value)
  local answers = self.answers[label] or {}
  self.answers[label] = answers
  while answers[1] and answers[#answers].nth >= nth do
    answers[#answers] = nil
  end
  if answers[1] and plain.equal(answers[#answers].value, value) then
    return false
  end
  answers[#answers + 1] = { nth = nth, value = plain.copy(value) }
  return true
end

---@param label string
---@param nth integer
---@return any value
---@return boolean is_known
function Readings:answer(label, nth)
  local answers = self.answers[label] or {}
  for at = #answers, 1, -1 do
    if answers[at].nth <= nth then
      return plain.copy(answers[at].value), true
    end
  end
  return nil, false
end

return Readings
