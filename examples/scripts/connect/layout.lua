-- Where things are in the view, for the game and the editor alike.
local layout = {
  side = { x = 936, y = 72, width = 320, height = 588 }, -- the column beside the board
  strip = { x = 24, y = 580, width = 888, height = 80 }, -- the tray or the palette, under the board
}

local SLOT_PITCH = 76
local BAY = 312 -- the android's part of the side column

---The place of the panel under the android.
---@return table
function layout.play_panel()
  local side = layout.side
  return {
    id = "Play",
    x = side.x,
    y = side.y + BAY,
    width = side.width,
    height = side.height - BAY,
  }
end

---The middle and size of one of a row of slots in the strip.
---@param index integer
---@param count integer
---@return number x
---@return number y
---@return number size
function layout.slot(index, count)
  local strip = layout.strip
  local pitch = math.min(SLOT_PITCH, (strip.width - 16) / count)
  local x = strip.x + strip.width / 2 + (index - (count + 1) / 2) * pitch
  return x, strip.y + strip.height / 2, pitch - 8
end

---@param point retrace.Vec
---@param count integer
---@return integer? index
function layout.slot_at(point, count)
  for index = 1, count do
    local x, y, size = layout.slot(index, count)
    if math.max(math.abs(point.x - x), math.abs(point.y - y)) <= size / 2 then
      return index
    end
  end
end

return layout
