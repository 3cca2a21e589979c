-- Shows faults and notices over the game until they are put right.
local faults = require("retrace.base.faults")
local rt = require("retrace")
local settings = require("retrace.scene.settings")

local draw = rt.draw

local MARGIN, PADDING, GAP = 24, 18, 8
local MOST_CARDS, LONGEST_TEXT = 3, 700
local FAULT_COLOR, NOTICE_COLOR = "#ff6b6b", "#ffd166"

-- Sizes are for a view of this width, and scale with it.
local FULL_WIDTH = 1280

---@class retrace.BannerLine
---@field text string?
---@field style table

---@param lines retrace.BannerLine[]
---@param accent string
---@param top number
---@return number bottom
local function paint_card(lines, accent, top)
  local width = FULL_WIDTH - 2 * MARGIN
  local shown = {}
  local y = top + PADDING
  for _, line in ipairs(lines) do
    if line.text then
      line.style.wrap = width - 2 * PADDING
      local text = line.text:sub(1, LONGEST_TEXT)
      local _, text_height = draw.measure(text, line.style)
      table.insert(shown, { text = text, style = line.style, y = y })
      y = y + text_height + GAP
    end
  end
  local height = y - GAP + PADDING - top
  local style = { color = "#160f14f2", outline = accent, width = 2, radius = 10 }
  draw.rect(MARGIN, top, width, height, style)
  for _, line in ipairs(shown) do
    draw.text(line.text, MARGIN + PADDING, line.y, line.style)
  end
  return top + height
end

---@param fault retrace.Fault
---@return retrace.BannerLine[]
local function fault_lines(fault)
  return {
    {
      text = "Paused by an error. Save a fix and the game goes on.",
      style = { font = "bold", size = 15, color = FAULT_COLOR },
    },
    { text = fault.message, style = { font = "mono", size = 18, color = "#ffffff" } },
    { text = fault.source_line, style = { font = "mono", size = 18, color = NOTICE_COLOR } },
    { text = fault.context and "in " .. fault.context, style = { size = 15, color = "#e8eef4" } },
    { text = fault.traceback, style = { font = "mono", size = 14, color = "#8fa3b8" } },
  }
end

---@param file string
---@param message string
---@return retrace.BannerLine[]
local function notice_lines(file, message)
  return {
    {
      text = file .. " was not reloaded. The last good version is still in use.",
      style = { font = "bold", size = 15, color = NOTICE_COLOR },
    },
    { text = message, style = { font = "mono", size = 18, color = "#ffffff" } },
  }
end

local function paint()
  if not (faults.list[1] or next(faults.notices)) then
    return
  end
  local cards = {}
  for file, message in pairs(faults.notices) do
    table.insert(cards, { lines = notice_lines(file, message), accent = NOTICE_COLOR })
  end
  for _, fault in ipairs(faults.list) do
    table.insert(cards, { lines = fault_lines(fault), accent = FAULT_COLOR })
  end
  draw.push(0, 0, 0, settings.current.view.size.x / FULL_WIDTH)
  local top = MARGIN
  for at = 1, math.min(#cards, MOST_CARDS) do
    top = paint_card(cards[at].lines, cards[at].accent, top) + GAP
  end
  draw.pop()
end

return paint
