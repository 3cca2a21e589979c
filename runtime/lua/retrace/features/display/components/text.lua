-- The `text` component: UTF-8 text at its object's position.
local canvas = require("retrace.features.display.canvas")
local core_component = require("retrace.core.objects.core_component")
local fonts = require("retrace.features.display.fonts")
local native = require("retrace.base.native")

local C = native.C

---@param slot integer
---@param values table
---@param changed string?
local function apply(slot, values, changed)
  local look = canvas.looks.texts[slot]
  if not changed or changed == "text" then
    C.looks_set_text(canvas.looks, slot, values.text, #values.text)
  end
  local style = look.style
  style.font, style.size = fonts.get(values.font), values.size
  style.line_height, style.wrap = values.line_height, values.wrap
  style.align_x, style.align_y = fonts.ALIGN[values.align], fonts.VALIGN[values.valign]
  canvas.set_color(look.color, values.color)
  C.looks_show(canvas.looks, slot, C.LOOK_TEXT, values.enabled)
end

return core_component.define({
  name = "text",
  doc = "Text at the object's position",
  properties = {
    text = { default = "", doc = "What it says; a line feed starts a new line" },
    size = { default = 16, min = 0, max = fonts.LARGEST_SIZE, doc = "In pixels" },
    font = { default = "sans", doc = '"sans", "bold", "mono", or a font file under assets/' },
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
  },
  apply = apply,
  detach = function(slot)
    C.looks_set_text(canvas.looks, slot, nil, 0)
    C.looks_show(canvas.looks, slot, C.LOOK_TEXT, false)
  end,
})
