-- Pictures that the board, the tray, the palette and the stage list share.
local beam = require("connect.beam")
local colors = require("connect.colors")
local kinds = require("connect.kinds")
local pen = require("connect.pen")
local rt = require("retrace")
local stages = require("connect.stage")

local paint = {}

---A kind of piece, centred on x, y in a cell of this size.
---@param name string
---@param x number
---@param y number
---@param size number
---@param angle number
---@param lit? boolean
function paint.kind(name, x, y, size, angle, lit)
  local kind = kinds.find(name)
  if kind then
    pen.set_cell_size(size)
    rt.draw.push(x, y, angle)
    kind.draw(pen, lit or false, rt.draw.time())
    rt.draw.pop()
  end
end

---@param piece connect.Piece
---@param x number
---@param y number
---@param size number
---@param lit? boolean
function paint.piece(piece, x, y, size, lit)
  paint.kind(piece.type, x, y, size, stages.quarter_turns(piece) * math.pi / 2, lit)
end

---The brass-edged tile under a piece that the player can move or turn.
---@param x number
---@param y number
---@param size number
function paint.tile(x, y, size)
  local half = 0.45 * size
  rt.draw.rect(x - half, y - half, 2 * half, 2 * half, {
    color = "#4a4636",
    to = "#35352e",
    outline = colors.brass,
    width = math.max(1, size / 40),
    radius = 0.14 * size,
  })
end

---A piece that has not been placed, pulsing.
---@param piece connect.Piece
---@param x number
---@param y number
---@param size number
function paint.ghost(piece, x, y, size)
  rt.draw.push()
  rt.draw.opacity(0.6 + 0.2 * math.sin(5 * rt.draw.time()))
  paint.piece(piece, x, y, size)
  paint.marker(x, y, size, colors.teal)
  rt.draw.pop()
end

---An outline round a cell.
---@param x number
---@param y number
---@param size number
---@param color string
function paint.marker(x, y, size, color)
  local style = { outline = color, width = 2, radius = 0.14 * size }
  rt.draw.rect(x - 0.47 * size, y - 0.47 * size, 0.94 * size, 0.94 * size, style)
end

---@param x number
---@param y number
---@param width number
---@param height number
---@param outline? string
function paint.panel(x, y, width, height, outline)
  local style = { color = colors.panel, outline = outline or colors.line, radius = 12 }
  rt.draw.rect(x, y, width, height, style)
end

---A small picture of a whole stage, centred on x, y.
---@param stage connect.Stage
---@param x number
---@param y number
---@param width number
---@param height number
function paint.thumbnail(stage, x, y, width, height)
  local columns, rows = stage.size[1], stage.size[2]
  local size = math.min(width / columns, height / rows, 22)
  local light = beam.trace(stage)
  local function place(cell)
    return size * (math.min(math.max(cell[1] + 0.5, 0), columns)),
      size * (math.min(math.max(cell[2] + 0.5, 0), rows))
  end
  rt.draw.push(x - columns * size / 2, y - rows * size / 2)
  rt.draw.rect(-3, -3, columns * size + 6, rows * size + 6, { color = colors.night, radius = 5 })
  for _, run in ipairs(light.runs) do
    local from_x, from_y = place(run.from)
    local to_x, to_y = place(run.to)
    rt.draw.line(from_x, from_y, to_x, to_y, { color = colors.coral, width = 1.5 })
  end
  for _, piece in ipairs(stage.pieces) do
    local piece_x, piece_y = place(piece.cell)
    paint.piece(piece, piece_x, piece_y, size)
  end
  rt.draw.pop()
end

return paint
