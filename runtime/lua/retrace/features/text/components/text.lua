-- The `text` component: UTF-8 text at its object's position.
local canvas = require("retrace.features.display.canvas")
local color = require("retrace.base.color")
local core_component = require("retrace.core.objects.core_component")
local fonts = require("retrace.features.display.fonts")
local hooks = require("retrace.base.hooks")
local language = require("retrace.features.translation.language")
local native = require("retrace.base.native")
local store = require("retrace.core.store")
local vec = require("retrace.base.vec")

local C = native.C

local CLEAR = color.new(0, 0, 0, 0)

---The values of each text that is translated, by slot.
---@type table<integer, table>
local translated = {}

---@param values table
---@param language_of fun(): string
---@return string
local function words_of(values, language_of)
  if values.translate then
    return language.translate(language_of(), values.text, values.values)
  end
  return values.text
end

---@param slot integer
---@param values table
local function apply_words(slot, values)
  local words = words_of(values, language.shown)
  fonts.note_length(words)
  C.looks_set_text(canvas.looks, slot, words, #words)
end

---@param look any a `TextLook`
---@param values table
local function apply_style(look, values)
  local style = look.style
  style.font, style.size = fonts.get(values.font), values.size
  style.line_height, style.wrap = values.line_height, values.wrap
  style.align_x, style.align_y = fonts.ALIGN[values.align], fonts.VALIGN[values.valign]
  style.is_crisp, style.has_markup = values.crisp, values.markup
  style.is_partial, style.reveal = values.reveal ~= nil, values.reveal or 0
  style.outline_width = values.outline_width
  style.shadow_offset.x, style.shadow_offset.y = values.shadow_offset.x, values.shadow_offset.y
  canvas.set_color(look.color, values.color)
  canvas.set_color(style.outline, values.outline or CLEAR)
  canvas.set_color(style.shadow, values.shadow or CLEAR)
end

---@param slot integer
---@param values table
---@param changed string?
local function apply(slot, values, changed)
  if changed == "text" or changed == "values" then
    return apply_words(slot, values)
  elseif not changed or changed == "translate" then
    translated[slot] = values.translate and values or nil
    apply_words(slot, values)
  end
  apply_style(canvas.looks.texts[slot], values)
  C.looks_show(canvas.looks, slot, C.LOOK_TEXT, values.enabled)
end

hooks.on("language_changed", function()
  fonts.set_language(language.shown())
  for slot, values in next, translated do
    apply_words(slot, values)
  end
end)

---@class retrace.Text : retrace.Component
local methods = {}

---How many characters it has, as a reader counts them. It is all shown once `reveal` is that.
---@return integer
function methods:length()
  local words = words_of(core_component.values(self), language.current)
  local style = canvas.looks.texts[store.slot_of(self.object)].style
  return C.layout_of(style, words, #words).character_count
end

return core_component.define({
  name = "text",
  doc = "Text at the object's position",
  ignores_repeats = true,
  properties = {
    text = { default = "", doc = "What it says; a line feed starts a new line" },
    size = { default = 16, min = 0, max = fonts.LARGEST_SIZE, doc = "In pixels" },
    font = {
      default = "sans",
      doc = '"sans", "bold", "mono", "pixel", a file under assets/, or several with commas',
    },
    color = { default = "#ffffff", doc = "The colour of the letters" },
    align = {
      default = "left",
      options = { "left", "center", "right" },
      doc = "Which part of each line is at the object",
    },
    valign = {
      default = "top",
      options = { "top", "middle", "bottom" },
      doc = "Which part of the whole is at the object",
    },
    wrap = { default = 0, min = 0, doc = "The widest that a line may be; 0 for no limit" },
    line_height = {
      default = fonts.LINE_HEIGHT,
      min = 0,
      max = 100,
      doc = "As a multiple of the size",
    },
    crisp = { default = false, doc = "Draws whole pixels with hard edges, as a pixel font needs" },
    outline = { type = "color", optional = true, doc = "The colour of a line round the letters" },
    outline_width = { default = 1, min = 0, max = fonts.WIDEST_OUTLINE, doc = "In pixels" },
    shadow = { type = "color", optional = true, doc = "The colour of a copy beneath" },
    shadow_offset = { default = vec(1, 1), doc = "Where that copy is" },
    markup = { default = false, doc = "Reads colour spans: [color=#f80]hot[/color]" },
    reveal = {
      type = "number",
      optional = true,
      min = 0,
      doc = "How many characters show; all by default",
    },
    translate = {
      default = false,
      doc = "Takes `text` for a key, and follows the player's language",
    },
    values = { type = "table", optional = true, doc = "For each {name} in translated text" },
  },
  methods = methods,
  apply = apply,
  detach = function(slot)
    translated[slot] = nil
    C.looks_set_text(canvas.looks, slot, nil, 0)
    C.looks_show(canvas.looks, slot, C.LOOK_TEXT, false)
  end,
})
