-- Input events in the form that recordings and the tape keep them: `{tick = 30, press = "space"}`.
local bindings = require("retrace.core.bindings")
local ffi = require("ffi")
local input = require("retrace.core.input")
local native = require("retrace.base.native")
local tables = require("retrace.base.tables")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

local C = native.C

---One line of a recording. docs/time.md lists the keys.
---@class retrace.Line
---@field tick integer
---@field [string] any

local events = {}

local AXES = { "left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger" }

local PAD_STYLES = { "none", "xbox", "playstation", "nintendo" }

---@param value any
---@return boolean
local function is_pad(value)
  return type(value) == "number" and value % 1 == 0 and value >= 1 and value <= C.INPUT_PADS
end

---@class retrace.EventForm
---@field write fun(event: any): any the value of its key
---@field read fun(value: any): table?, string? the event's parts, or nil and the problem

---@type retrace.EventForm
local BUTTON = {
  write = function(event)
    return ffi.string(C.input_button_name(event.code))
  end,
  read = function(name)
    local coming = bindings.coming(name) -- the event is for the next tick
    if coming and not input.codes[name] then
      return { code = input.codes_in(coming)[1] or -1 }
    end
    local codes, problem = input.lookup(name)
    if not codes then
      return nil, problem
    end
    return { code = input.codes[name] or codes[1] or -1 }
  end,
}

---@type retrace.EventForm
local POINT = {
  write = function(event)
    return { event.value.x, event.value.y }
  end,
  read = function(value)
    local point = vec.convert(value)
    if point and point:length() < 1e9 then
      return { x = point.x, y = point.y }
    end
    return nil, wording.expected("[x, y]", value)
  end,
}

---@type retrace.EventForm
local TEXT = {
  write = function(event)
    return ffi.string(event.text)
  end,
  read = function(text)
    if type(text) == "string" and #text < C.INPUT_TEXT_SIZE then
      return { text = text }
    end
    return nil, wording.expected(("text of under %d bytes"):format(C.INPUT_TEXT_SIZE), text)
  end,
}

---@type retrace.EventForm
local AXIS = {
  write = function(event)
    return { AXES[event.code + 1], event.value.x, event.pad > 0 and event.pad or nil }
  end,
  read = function(value)
    for at, name in ipairs(AXES) do
      local is_axis = type(value) == "table" and value[1] == name and type(value[2]) == "number"
      if is_axis and (value[3] == nil or is_pad(value[3])) then
        return { code = at - 1, x = value[2], pad = value[3] }
      end
    end
    return nil, wording.expected('an axis and its value, such as ["left_x", 0.5]', value)
  end,
}

---@type retrace.EventForm
local PAD = {
  write = function(event)
    return { event.pad, PAD_STYLES[event.code + 1] }
  end,
  read = function(value)
    local at = type(value) == "table" and is_pad(value[1]) and tables.index_of(PAD_STYLES, value[2])
    if at then
      return { pad = value[1], code = at - 1 }
    end
    local what = 'a number from 1 to 8, and "xbox", "playstation", "nintendo" or "none"'
    return nil, wording.expected(what, value)
  end,
}

---@type retrace.EventForm
local FOCUS = {
  write = function(event)
    return event.code ~= 0
  end,
  read = function(value)
    if type(value) == "boolean" then
      return { code = value and 1 or 0 }
    end
    return nil, wording.expected("true or false", value)
  end,
}

---@type retrace.EventForm
local LABEL = {
  write = function(event)
    return { BUTTON.write(event), ffi.string(event.text) }
  end,
  read = function(value)
    local code = type(value) == "table" and input.codes[value[1]]
    if code and type(value[2]) == "string" and #value[2] < C.INPUT_LABEL_SIZE then
      return { code = code, text = value[2] }
    end
    return nil, wording.expected('a key and the character on it, such as ["w", "z"]', value)
  end,
}

-- In the order in which the events of one line take effect.
local KINDS = {
  { key = "pad", kind = C.INPUT_PAD, form = PAD },
  { key = "focus", kind = C.INPUT_FOCUS, form = FOCUS },
  { key = "label", kind = C.INPUT_LABEL, form = LABEL },
  { key = "pointer", kind = C.INPUT_POINTER, form = POINT },
  { key = "press", kind = C.INPUT_PRESS, form = BUTTON },
  { key = "repeat", kind = C.INPUT_REPEAT, form = BUTTON },
  { key = "release", kind = C.INPUT_RELEASE, form = BUTTON },
  { key = "wheel", kind = C.INPUT_WHEEL, form = POINT },
  { key = "axis", kind = C.INPUT_AXIS, form = AXIS },
  { key = "text", kind = C.INPUT_TEXT, form = TEXT },
  { key = "composition", kind = C.INPUT_COMPOSITION, form = TEXT },
}

---@type string[]
events.KEYS = {}
for at, each in ipairs(KINDS) do
  events.KEYS[at] = each.key
end

---Adds an event to a list of lines. Of the pointer's moves before a tick, only the last counts.
---@param lines retrace.Line[]
---@param event any an `InputEvent`
---@param tick integer the one that will see it
function events.append(lines, event, tick)
  for _, each in ipairs(KINDS) do
    if event.kind == each.kind and (each.form ~= BUTTON or event.code >= 0) then
      local last = lines[#lines]
      if each.key == "pointer" and last and last.pointer and last.tick == tick then
        table.remove(lines)
      end
      table.insert(lines, { tick = tick, [each.key] = each.form.write(event) })
    end
  end
end

---What is wrong with the events in a line, if anything.
---@param line retrace.Line
---@return string?
function events.problem(line)
  for _, each in ipairs(KINDS) do
    if line[each.key] ~= nil then
      local _, problem = each.form.read(line[each.key])
      if problem then
        return ("%s: %s"):format(each.key, problem)
      end
    end
  end
  return nil
end

---Calls `deliver` with each `InputEvent` in a line.
---@param line retrace.Line
---@param deliver fun(event: any)
function events.each(line, deliver)
  for _, each in ipairs(KINDS) do
    local parts = line[each.key] ~= nil and each.form.read(line[each.key])
    if parts then
      deliver(input.event(each.kind, parts))
    end
  end
end

return events
