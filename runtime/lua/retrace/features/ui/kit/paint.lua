-- Draws a context's commands with rt.draw.
local draw = require("retrace.features.display.draw_api")
local fonts = require("retrace.features.display.fonts")
local icons = require("retrace.features.ui.kit.icons")
local measure = require("retrace.features.ui.kit.measure")
local nine_slice = require("retrace.features.ui.kit.nine_slice")
local pixel_icons = require("retrace.features.ui.kit.pixel_icons")

local PIXEL_ICON_SIZE = 8
local LONGEST_LINE = 4096

---@type table<string, fun(command: UiCommand, theme: UiTheme)>
local painters = {}

function painters.box(command, theme)
  local box, style = command.box, command.style
  local picture = theme.pictures[style.picture]
  if picture then
    nine_slice.draw(picture, box, theme.scale)
  elseif (style.fill or style.outline) and box.width > 0 then
    -- A theme with square buttons has square knobs too.
    local radius = theme.radius > 0 and (style.radius or theme.radius) or 0
    local look = { color = style.fill, outline = style.outline, radius = radius }
    draw.rect(box.x, box.y, box.width, box.height, look)
  end
end

function painters.text(command, theme)
  local box, style = command.box, command.style
  local look = measure.look(style, theme)
  look.color, look.align = style.color or theme.text, style.align
  look.reveal = style.reveal
  -- Text on the accent is dark where the rest is light, so the same shadow would only smudge it.
  if not rawequal(style.color, theme.on_accent) then
    look.outline, look.shadow = theme.text_outline, theme.text_shadow
  end
  look.outline_width, look.shadow_offset = theme.scale, { theme.scale, theme.scale }
  local x = math.floor(style.align and box.x + box.width * fonts.ALIGN[style.align] or box.x)
  if style.wrap then
    look.wrap = box.width
    draw.text(command.content, x, math.floor(box.y), look)
  else
    local text = command.content:sub(1, LONGEST_LINE)
    text = style.multiline and text or text:gsub("%c", " ")
    local lines = text:gsub("[^\r\n]+", function(line)
      return measure.fit(line, look, box.width)
    end)
    look.valign = "middle"
    draw.text(lines, x, math.floor(box.y + box.height / 2), look)
  end
end

local function paint_pixels(rows, box, color, side)
  local left = math.floor(box.x + (box.width - #rows[1] * side + 1) / 2)
  local top = math.floor(box.y + (box.height - #rows * side + 1) / 2)
  for y, row in ipairs(rows) do
    for from, to in row:gmatch("()#+()") do
      draw.rect(left + (from - 1) * side, top + (y - 1) * side, (to - from) * side, side, color)
    end
  end
end

function painters.icon(command, theme)
  local box, icon, color = command.box, icons[command.content], command.style.color
  if theme.crisp and pixel_icons[command.content] then
    local side = math.max(1, math.floor((theme.icon_size or theme.text_size) / PIXEL_ICON_SIZE))
    return paint_pixels(pixel_icons[command.content], box, color, side)
  end
  draw.push(
    box.x + box.width / 2,
    box.y + box.height / 2,
    0,
    (theme.icon_size or theme.text_size) / 15
  )
  for _, points in ipairs(icon.fills or {}) do
    draw.polygon(points, color)
  end
  for _, points in ipairs(icon.strokes or {}) do
    draw.polyline(points, { color = color, width = 1.6, round = true })
  end
  draw.pop()
end

function painters.custom(command)
  draw.push()
  command.content(command.box)
  draw.pop()
end

local function is_in_sight(command)
  local box, clip = command.box, command.clip
  return clip.height > 0 and box.y <= clip.y + clip.height and box.y + box.height >= clip.y
end

---@param ui Ui
local function paint(ui)
  local clip
  draw.push()
  for _, commands in ipairs(ui.layers) do
    for _, command in ipairs(commands) do
      if is_in_sight(command) then
        if command.clip ~= clip then
          clip = command.clip
          draw.pop()
          draw.push()
          draw.clip(clip.x, clip.y, clip.width, clip.height)
        end
        painters[command.kind](command, command.theme)
      end
    end
  end
  draw.pop()
end

return paint
