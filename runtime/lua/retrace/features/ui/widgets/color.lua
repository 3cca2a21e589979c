-- A colour: a swatch that opens a picker, and its hex code to type in.
local colors = require("retrace.base.color")
local draw = require("retrace.features.display.draw_api")
local hsv = require("retrace.features.ui.kit.hsv")

---@class Ui
local Ui = require("retrace.features.ui.kit.context")

local NO_OPTIONS = {}
local SQUARE_HEIGHT, STRIP_HEIGHT, PICKER_WIDTH = 130, 16, 220

local function unit(value)
  return math.max(0, math.min(1, value))
end

local function parse_code(text)
  return colors.convert("#" .. (text:match("^%s*#?(%x+)%s*$") or ""))
end

local function paint_square(box, hue)
  local pure = hsv.to_rgb(hue, 1, 1)
  draw.gradient(box.x, box.y, box.width, box.height, "#ffffff", pure, { direction = "right" })
  draw.gradient(box.x, box.y, box.width, box.height, "#00000000", "#000000")
end

local function paint_hues(box)
  local width = box.width / 6
  for i = 0, 5 do
    local from, to = hsv.to_rgb(i / 6, 1, 1), hsv.to_rgb((i + 1) / 6, 1, 1)
    draw.gradient(box.x + i * width, box.y, width, box.height, from, to, { direction = "right" })
  end
end

local function paint_alphas(box, color)
  local clear, solid = { color[1], color[2], color[3], 0 }, { color[1], color[2], color[3], 1 }
  draw.gradient(box.x, box.y, box.width, box.height, clear, solid, { direction = "right" })
end

-- A surface with a ring that is dragged across it. x and y are in 0..1; a strip has no y.
---@private
function Ui:pick_on(label, painter, x, y)
  local item = self:area(label, { height = self:px(y and SQUARE_HEIGHT or STRIP_HEIGHT) })
  local nudge = self:sideways(item)
  x = unit(x + nudge / 24)
  if item.held then
    x = unit((self.input.x - item.x) / item.width)
    y = y and unit((self.input.y - item.y) / item.height)
  end
  self:paint_custom(item, painter)
  local radius = self:px(6)
  local ring = { width = 2 * radius, height = 2 * radius }
  ring.x, ring.y = item.x + x * item.width - radius, item.y + (y or 0.5) * item.height - radius
  self:paint_box(Ui.inset(ring, -1, -1, -1), { outline = "#000000a0", radius = radius + 1 })
  self:paint_box(ring, { outline = "#ffffff", radius = radius })
  return item.held or nudge ~= 0, x, y
end

-- The picker remembers its hue and saturation, which a grey or a black would lose.
---@private
function Ui:picker(memory, color)
  if memory.code ~= colors.hex(color) then
    local hue, saturation, value = hsv.from_rgb(color[1], color[2], color[3])
    memory.hue, memory.saturation, memory.value = hue or memory.hue or 0, saturation, value
  end
  local in_square, saturation, darkness = self:pick_on("Shade", function(box)
    paint_square(box, memory.hue)
  end, memory.saturation, 1 - memory.value)
  local in_hues, hue = self:pick_on("Hue", paint_hues, memory.hue)
  local in_alphas, alpha = self:pick_on("Alpha", function(box)
    paint_alphas(box, color)
  end, color[4] or 1)

  memory.hue, memory.saturation, memory.value = hue, saturation, 1 - darkness
  if in_square or in_hues or in_alphas then
    local picked = hsv.to_rgb(hue, saturation, memory.value)
    picked[4] = alpha
    color = assert(parse_code(colors.hex(picked)))
  end
  memory.code = colors.hex(color)
  return color
end

---@param label string
---@param color number[] {r, g, b, a?} in 0..1
---@param options? UiFieldOptions
---@return number[] color
---@return boolean changed
function Ui:color(label, color, options)
  options = options or NO_OPTIONS
  local theme, box, result = self.theme, self:place_labelled(label, options), color
  local swatch_width = math.min(box.width, box.height * 1.6)
  local swatch = self:control(label, Ui.inset(box, 0, box.width - swatch_width), options)
  local height = self:px(SQUARE_HEIGHT) + 2 * (self:px(STRIP_HEIGHT) + theme.gap + self:px(6))
  self:popup(swatch, self:px(PICKER_WIDTH), height, function()
    result = self:picker(self:memory(swatch.id), color)
  end)
  local outline = (swatch.hovered or swatch.focused) and theme.text or theme.line
  self:paint_box(swatch, { fill = result, outline = outline })

  local code_options = { id = (options.id or label) .. " code", disabled = options.disabled }
  local code =
    self:control(label .. " code", Ui.inset(box, swatch_width + self:px(4), 0), code_options)
  if self:types_in(code, colors.hex(result), code.clicked) then
    result = self:type_value(code, parse_code) or result
  else
    self:paint_well(code)
    self:paint_text(colors.hex(result), Ui.inset(code, self:px(7)), { color = self:ink(code) })
  end
  local changed = colors.hex(result) ~= colors.hex(color)
  return changed and result or color, changed
end
