-- The stage select screen.
local colors = require("connect.colors")
local paint = require("connect.paint")
local rt = require("retrace")

local COLUMNS, CARD_HEIGHT = 6, 140

local function paint_card(box, entry, solved, present)
  local middle = box.x + box.width / 2
  local outline = (box.hovered or box.focused) and colors.text
    or present and colors.brass
    or solved and colors.teal
    or colors.line
  rt.draw.rect(
    box.x,
    box.y,
    box.width,
    box.height,
    { color = colors.raised, outline = outline, radius = 10 }
  )
  if entry.stage then
    paint.thumbnail(entry.stage, middle, box.y + 56, box.width - 28, 88)
  end
  local style = {
    size = 13,
    color = solved and colors.teal or colors.text,
    align = "center",
    valign = "middle",
    wrap = box.width - 8,
  }
  rt.draw.text(entry.title, middle, box.y + box.height - 19, style)
  if solved then
    local x, y = box.x + box.width - 15, box.y + 15
    rt.draw.circle(x, y, 10, colors.teal)
    rt.draw.polyline(
      { x - 4.5, y, x - 1, y + 4, x + 5, y - 4 },
      { color = colors.night, width = 2.5 }
    )
  end
end

---Shows the screen for one tick.
---@param entries connect.Entry[]
---@param solved table<string, boolean> by path
---@param present string the path of the stage being played
---@return string? path of a stage that was picked
---@return "file"|"close"|nil button that was pressed
local function stage_menu(entries, solved, present)
  local picked, button
  local function card(entry)
    local box = rt.ui.area(entry.title, { height = CARD_HEIGHT, id = entry.path })
    picked = box.clicked and entry.path or picked
    rt.ui.paint(box, function()
      paint_card(box, entry, solved[entry.path], entry.path == present)
    end)
  end

  local place = { x = 640, y = 364, anchor = { 0.5, 0.5 }, width = 1160, modal = true, menu = true }
  rt.ui.panel("Choose a stage", place, function()
    rt.ui.scroll("Stage list", { height = 3 * CARD_HEIGHT + 24 }, function()
      for first = 1, #entries, COLUMNS do
        rt.ui.row(COLUMNS, function()
          for index = first, math.min(#entries, first + COLUMNS - 1) do
            card(entries[index])
          end
        end)
      end
    end)
    rt.ui.row(2, function()
      button = rt.ui.button("Play a stage file") and "file" or button
      button = rt.ui.button("Close", { shortcut = "escape" }) and "close" or button
    end)
  end)
  return picked, button
end

return stage_menu
