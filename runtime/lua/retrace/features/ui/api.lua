-- rt.ui: immediate-mode widgets, for a behaviour's `ui` callback.
local arguments = require("retrace.features.ui.arguments")
local color = require("retrace.base.color")
local game = require("retrace.features.ui.game")
local phase = require("retrace.core.sim.phase")
local plain = require("retrace.core.schema.plain")
local tables = require("retrace.base.tables")
local themes = require("retrace.features.ui.themes")

local check = arguments.check

---Call a widget in every tick in which it should be there. What it uses never reaches the world.
---@class retrace.ui
local api = {}

---@param widget string
---@param label any
---@param options any
---@return Ui
local function context_for(widget, label, options)
  arguments.check_widget(widget, label, options)
  local ui = game.context()
  ui.kind = widget
  return ui
end

---@param text string
---@param options any
---@return any options that let the text have several lines, if it does
local function with_lines(text, options)
  return text:find("\n", 1, true) and tables.copy(options or {}, { multiline = true }) or options
end

---@param text string|number
---@param options? UiLabelOptions
function api.label(text, options)
  text = type(text) == "number" and tostring(text) or text --[[@as string]]
  context_for("label", text, options):label(text, with_lines(text, options))
end

---@param label string
---@param options? UiButtonOptions
---@return boolean clicked
function api.button(label, options)
  return context_for("button", label, options):button(label, with_lines(label, options))
end

---@param label string
---@param value boolean
---@param options? UiFieldOptions
---@return boolean value
---@return boolean changed
function api.checkbox(label, value, options)
  check("checkbox", "flag", value)
  return context_for("checkbox", label, options):checkbox(label, value, options)
end

---A track from `min` (0) to `max` (1), with the number beside it.
---@param label string
---@param value number
---@param options? UiNumberOptions
---@return number value
---@return boolean changed
function api.slider(label, value, options)
  check("slider", "number", value)
  return context_for("slider", label, options):slider(label, value, options)
end

---A number that is dragged sideways, or clicked to type in.
---@param label string
---@param value number
---@param options? UiNumberOptions
---@return number value
---@return boolean changed
function api.drag(label, value, options)
  check("drag", "number", value)
  return context_for("drag", label, options):drag(label, value, options)
end

---Up to 4,096 bytes of text: one line, or several with `lines`.
---@param label string
---@param text string
---@param options? UiTextFieldOptions
---@return string text
---@return boolean changed
---@return boolean submitted Enter was pressed
function api.text_field(label, text, options)
  check("text_field", "text", text)
  return context_for("text_field", label, options):text_field(label, text, options)
end

---@param label string
---@param value any
---@param choices any[]
---@param options? UiDropdownOptions
---@return any value
---@return boolean changed
function api.dropdown(label, value, choices, options)
  check("dropdown", "list", choices)
  return context_for("dropdown", label, options):dropdown(label, value, choices, options)
end

---A swatch that opens a picker, and the colour's hex code.
---@param label string
---@param value retrace.ColorLike
---@param options? UiFieldOptions
---@return retrace.Color value
---@return boolean changed
function api.color(label, value, options)
  check("color", "color", value)
  local ui = context_for("color", label, options)
  local result, changed = ui:color(label, assert(color.convert(value)), options)
  return assert(color.convert(result)), changed
end

---A region that paints nothing and tells what the pointer and the focus do on it.
---@param label string
---@param options? UiOptions
---@return UiItem
function api.area(label, options)
  return context_for("area", label, options):area(label, options)
end

---Paints with rt.draw, above the widgets so far and below the rest.
---@param box UiBox
---@param painter fun(box: UiBox) called on each frame until the next tick
function api.paint(box, painter)
  check("paint", "list", box)
  for _, side in ipairs({ "x", "y", "width", "height" }) do
    check("paint", "number", box[side])
  end
  check("paint", "body", painter)
  game.context():paint_custom(box, game.guarded(painter))
end

---A titled box that grows to fit the body's widgets, and scrolls when they are too tall.
---@param label string
---@param options UiPanelOptions
---@param body fun()
function api.panel(label, options, body)
  check("panel", "body", body)
  local ui = context_for("panel", label, options)
  options, ui.kind = options or {}, body
  ui:within(
    { theme = options.theme and themes.get(options.theme) },
    ui.panel,
    ui,
    label,
    options,
    body
  )
end

---Changes how widgets look from the next tick on, in this scene and those that follow.
---@param theme? string|table a file in assets/themes, or a theme's values; nil for project.json's
function api.set_theme(theme)
  phase.require_simulating()
  if theme ~= nil then
    check("set_theme", "theme", theme)
  end
  game.state_table.values.theme = plain.copy(theme) or false
end

---A copy of the theme in force, with its sizes scaled. It can be asked anywhere.
---@return UiTheme
function api.theme()
  return plain.copy(game.current_theme())
end

---Lays the body's widgets side by side.
---@param columns integer|number[] a count, or widths: pixels above 1, else shares of what is left
---@param body fun()
---@param options? UiOptions
function api.row(columns, body, options)
  check("row", "columns", columns)
  check("row", "body", body)
  context_for("row", "", options):row(columns, body, options)
end

---An area of a fixed height whose widgets scroll.
---@param label string
---@param options UiOptions
---@param body fun()
function api.scroll(label, options, body)
  check("scroll", "body", body)
  context_for("scroll", label, options):scroll(label, options or {}, body)
end

---A scrolling list that calls `row` for just the rows in sight.
---@param label string
---@param count integer
---@param options UiListOptions
---@param row fun(index: integer)
function api.list(label, count, options, row)
  check("list", "number", count)
  check("list", "body", row)
  context_for("list", label, options):list(label, count, options or {}, row)
end

---Lets the keyboard and gamepad move among the body's widgets. Menus of one name are one menu.
---@param name string
---@param body fun()
function api.menu(name, body)
  check("menu", "body", body)
  context_for("menu", name):menu(name, body)
end

---Gives a menu's focus to the widget that was added last.
function api.focus()
  game.context():focus_last()
end

---A line across the panel.
function api.separator()
  game.context():separator()
end

---@param height number
function api.space(height)
  check("space", "number", height)
  game.context():space(height)
end

---Whether a button or a chord such as "ctrl+s" was pressed, which then goes no further.
---@param chords string|string[]
---@return boolean
function api.shortcut(chords)
  check("shortcut", "chords", chords)
  local is_pressed = game.context():shortcut(chords)
  game.hide_used_input()
  return is_pressed
end

---Whether the pointer is on a widget, or is dragging one. It can be asked anywhere.
---@return boolean
function api.hovered()
  return game.ui.input.hides_wheel or game.ui.active ~= nil
end

---Whether text is being typed into a widget. It can be asked anywhere.
---@return boolean
function api.typing()
  return game.ui.edit ~= nil
end

return api
