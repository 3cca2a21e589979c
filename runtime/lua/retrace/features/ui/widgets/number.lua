-- Numbers: a field that is dragged sideways or clicked to type in, and a slider.

---@class Ui
---@field work_out? fun(text: string): number? Reads what is typed, if it is no plain number
---@field dragging? { from: number, moved: boolean }
local Ui = require("retrace.features.ui.kit.context")

local NO_OPTIONS = {}
local DRAG_THRESHOLD = 3
local KNOB_RADIUS = 6

---@class UiNumberOptions: UiFieldOptions
---@field min? number
---@field max? number
---@field step? number Dragging gives multiples of this
---@field speed? number How much a drag field changes for each pixel
---@field typical? number The size of value that sets the speed of a drag from zero
---@field track? number[] A slider's two ends, if they are not `min` and `max`
---@field prefix? string
---@field suffix? string
---@field unclamped? boolean A typed number may be out of range, for the caller to refuse

local function clamp(value, options)
  return math.max(options.min or -math.huge, math.min(options.max or math.huge, value))
end

-- Going through text makes three steps of 0.1 the same number as a typed 0.3.
local function snap(value, step)
  return tonumber(("%.12g"):format(math.floor(value / step + 0.5) * step)) or value
end

local function power_of_ten_below(value)
  return 10 ^ math.floor(math.log10(value) + 1e-9)
end

---A number as a field shows it: short, and without an exponent at everyday sizes.
---@param value number
---@return string
function Ui.format_number(value)
  if value == math.floor(value) and math.abs(value) < 1e12 then
    return ("%d"):format(value)
  end
  return (math.abs(value) >= 1e5 and "%.7g" or "%.5g"):format(value)
end

local function parse_number(text)
  local number = tonumber((text:gsub("^%s*([-+]?%d*),(%d%d?)%s*$", "%1.%2")))
  return number and math.abs(number) < math.huge and number or nil
end

---@private
function Ui:dragged_value(item, value, options)
  if item.pressed then
    self.dragging = { from = value, moved = false }
  end
  local drag, distance = assert(self.dragging), self.input.x - self.press.x
  drag.moved = drag.moved or math.abs(distance) >= DRAG_THRESHOLD
  if not drag.moved or not self.input.moved then
    return value
  end
  local size = drag.from == 0 and (options.typical or 10) or math.abs(drag.from)
  local speed = options.speed or options.step or power_of_ten_below(math.max(size, 0.1) / 10)
  if self.input:holds("shift") then
    speed = speed / 10
  end
  return clamp(
    snap(drag.from + distance * speed, options.step or power_of_ten_below(speed)),
    options
  )
end

---@private
function Ui:number_field(item, value, options)
  local is_click = item.clicked and not (item.held and self.dragging and self.dragging.moved)
  if self:types_in(item, ("%.10g"):format(value), is_click and not item.pressed) then
    local typed = self:type_value(item, function(text)
      return parse_number(text) or (self.work_out and self.work_out(text))
    end)
    if not typed then
      return value
    end
    return options.unclamped and typed or clamp(typed, options)
  end
  if item.held then
    value = self:dragged_value(item, value, options)
    if item.clicked and not self.dragging.moved then
      self.edit_next = item.id
    end
  end
  item.cursor = "resize_x"
  self:paint_well(item, item.held and self.theme.accent or nil)
  local box = Ui.inset(item, self:px(6), self:px(2))
  if options.prefix then
    self:paint_text(options.prefix, box, { color = self.theme.faint })
    box = Ui.inset(box, self.theme.text_size * 0.9, 0)
  end
  self:paint_text(
    Ui.format_number(value) .. (options.suffix or ""),
    box,
    { color = self:ink(item) }
  )
  return value
end

---@param label string
---@param value number
---@param options? UiNumberOptions
---@return number value
---@return boolean changed
function Ui:drag(label, value, options)
  options = options or NO_OPTIONS
  local item = self:control(label, self:place_labelled(label, options), options)
  local result = self:number_field(item, value, options)
  local nudge = self:sideways(item)
  if nudge ~= 0 then
    local step = options.step or options.speed or 1
    result = clamp(snap(value + nudge * step, step), options)
  end
  return result, result ~= value and result == result
end

---@private
function Ui:paint_track(item, fraction)
  local theme, middle = self.theme, math.floor(item.y + item.height / 2)
  local half, inset = self:px(2), self:px(KNOB_RADIUS)
  local track = { x = item.x, y = middle - half, width = item.width, height = 2 * half }
  local x = math.floor(item.x + inset + fraction * (item.width - 2 * inset) + 0.5)
  item.knob_radius = inset
  local lit = item.hovered or item.held or item.focused
  local radius = inset + (lit and 1 or 0)
  local knob = { x = x - radius, y = middle - radius, width = 2 * radius, height = 2 * radius }
  local color = item.disabled and theme.faint or theme.accent
  self:paint_box(track, { fill = theme.line, radius = half, picture = "track" })
  local filled = Ui.inset(track, 0, item.x + item.width - x)
  self:paint_box(filled, { fill = color, radius = half, picture = "track_fill" })
  self:paint_box(knob, { fill = lit and theme.text or color, radius = radius, picture = "knob" })
  self:paint_focus(item, "knob")
end

---@private
function Ui:slide(item, value, range)
  local span = range.max - range.min
  if item.pressed or (item.held and self.input.moved) then
    local inset = self:px(KNOB_RADIUS)
    local fraction = (self.input.x - item.x - inset) / math.max(1, item.width - 2 * inset)
    value = clamp(snap(range.min + fraction * span, range.step), range)
  end
  local nudge = self:sideways(item) * math.max(range.step, snap(span / 20, range.step))
  if nudge ~= 0 then
    value = clamp(snap(value + nudge, range.step), range)
  end
  self:paint_track(item, span > 0 and (clamp(value, range) - range.min) / span or 0)
  return value
end

---A track from `min` (0) to `max` (1), with the number beside it to drag finely or type.
---@param label string
---@param value number
---@param options? UiNumberOptions
---@return number value
---@return boolean changed
function Ui:slider(label, value, options)
  options = options or NO_OPTIONS
  local ends = options.track or { options.min or 0, options.max or 1 }
  local range = setmetatable({ min = ends[1], max = ends[2] }, { __index = options })
  range.step = options.step or power_of_ten_below(math.max(range.max - range.min, 1e-9) / 100)
  local box, number_width = self:place_labelled(label, options), self.theme.number_width
  local track = self:control(label, Ui.inset(box, 0, number_width + self:px(6)), options)
  local result = self:slide(track, value, range)
  self:within({ menu_id = false, scope = track.id }, function()
    local field = Ui.inset(box, box.width - number_width, 0)
    local item = self:control(label .. " value", field, { disabled = options.disabled })
    range.step, range.speed = options.step, options.speed or options.step or range.step / 10
    if options.track then
      range.min, range.max = options.min, options.max
    end
    result = self:number_field(item, result, range)
  end)
  return result, result ~= value and result == result
end
