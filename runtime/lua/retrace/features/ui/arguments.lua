-- Checks what scripts give to widgets, so that a mistake is reported at their line and in their tick.
local Options = require("retrace.core.schema.options")
local color = require("retrace.base.color")
local fonts = require("retrace.features.display.fonts")
local icons = require("retrace.features.ui.kit.icons")
local input = require("retrace.core.input")
local numbers = require("retrace.base.numbers")
local raise = require("retrace.base.raise")
local themes = require("retrace.features.ui.themes")
local wording = require("retrace.base.wording")

local arguments = {}

local MOST_COLUMNS = 1000
local MODIFIERS = { ctrl = true, shift = true, alt = true }

local function of_type(name, what)
  return function(value)
    if type(value) ~= name then
      return wording.expected(what, value)
    end
  end
end

local function one_of(what, names)
  return function(value)
    if not names[value] then
      return wording.unknown(what, value, names)
    end
  end
end

---Each returns the problem with a value, or nil.
---@type table<string, fun(value: any): string?>
local kinds = {
  text = of_type("string", "text"),
  flag = of_type("boolean", "true or false"),
  list = of_type("table", "a list"),
  body = of_type("function", "a function"),
  theme = themes.problem,
  icon = one_of("icon", icons),
  align = one_of("alignment", fonts.ALIGN),
}

local function is_positive(value)
  return numbers.is_finite(value) and value > 0
end

function kinds.number(value)
  if not numbers.is_finite(value) then
    return wording.expected("a number", value)
  end
end

function kinds.positive(value)
  if not is_positive(value) then
    return wording.expected("a number above 0", value)
  end
end

function kinds.color(value)
  if not color.convert(value) then
    return wording.expected(color.FORMS, value)
  end
end

function kinds.pair(value)
  if
    not (type(value) == "table" and numbers.is_finite(value[1]) and numbers.is_finite(value[2]))
  then
    return wording.expected("{x, y}", value)
  end
end

local function is_columns(value)
  if type(value) ~= "table" then
    return is_positive(value) and value % 1 == 0 and value <= MOST_COLUMNS
  end
  for _, width in ipairs(value) do
    if not is_positive(width) then
      return false
    end
  end
  return value[1] ~= nil
end

function kinds.columns(value)
  if not is_columns(value) then
    return wording.expected("a count of columns, or a list of widths", value)
  end
end

local function chord_problem(chord)
  if input.codes[chord] then
    return nil
  elseif type(chord) ~= "string" then
    return wording.expected('a button, or a chord such as "ctrl+s"', chord)
  end
  for modifier in chord:gmatch("([^+]*)%+") do
    if not MODIFIERS[modifier] then
      return wording.unknown("modifier", modifier, MODIFIERS)
    end
  end
  local name = chord:match("[^+]*$")
  if not input.codes[name] then
    return wording.unknown("button", name, input.codes)
  end
end

function kinds.chords(value)
  if type(value) ~= "table" then
    return chord_problem(value)
  end
  for _, chord in ipairs(value) do
    local problem = chord_problem(chord)
    if problem then
      return problem
    end
  end
end

---@param own table<string, string> the kind of each option, besides those that every widget has
---@return retrace.Options
local function with_common(own)
  own.x, own.y, own.width, own.height = "number", "number", "number", "number"
  own.id, own.tooltip, own.disabled, own.hide_label = "text", "text", "flag", "flag"
  local tests = {}
  for name, kind in next, own do
    tests[name] = kinds[kind]
  end
  return Options.new(tests)
end

-- stylua: ignore start
local NUMBER = with_common({ min = "number", max = "number", step = "positive", speed = "positive",
  prefix = "text", suffix = "text" })
local COMMON = with_common({})
local OPTIONS = {
  label = with_common({ size = "positive", color = "color", align = "align", bold = "flag",
    mono = "flag", wrap = "flag", font = "text", markup = "flag", reveal = "number" }),
  button = with_common({ icon = "icon", shortcut = "chords", selected = "flag", primary = "flag",
    flat = "flag", color = "color", align = "align" }),
  slider = NUMBER,
  drag = NUMBER,
  text_field = with_common({ placeholder = "text", icon = "icon", mono = "flag", deferred = "flag",
    focus = "flag", lines = "positive" }),
  dropdown = with_common({ placeholder = "text" }),
  panel = with_common({ anchor = "pair", menu = "flag", modal = "flag", padding = "number",
    color = "color", radius = "number", max_height = "positive", scroll = "flag", theme = "theme" }),
  list = with_common({ row_height = "positive", reveal = "number" }),
}
-- stylua: ignore end

---@param widget string
---@param kind string
---@param value any
function arguments.check(widget, kind, value)
  local problem = kinds[kind](value)
  if problem then
    raise("rt.ui.%s: %s", widget, problem)
  end
end

---@param widget string
---@param label any
---@param options any
function arguments.check_widget(widget, label, options)
  arguments.check(widget, "text", label)
  local known = OPTIONS[widget] or COMMON
  known:check("rt.ui." .. widget, options)
end

return arguments
