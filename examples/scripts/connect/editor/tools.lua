-- The editor's palette, and what the pointer does on the board.
local colors = require("connect.colors")
local documents = require("connect.editor.document")
local hands = require("connect.hand")
local kinds = require("connect.kinds")
local layout = require("connect.layout")
local paint = require("connect.paint")
local pen = require("connect.pen")
local rt = require("retrace")
local stages = require("connect.stage")

-- The tools that are not pieces. No kind's name has a space, so these cannot clash with one.
local LOCK, ERASE = "lock tool", "erase tool"

local TOOLS = {
  [LOCK] = {
    title = "Lock",
    doc = "Locks or unlocks a piece. The player can move and turn those on brass tiles.",
    draw = function()
      pen.ring(0, -0.1, 0.15, 0.07, colors.dim)
      pen.box(0, 0.1, 0.48, 0.36, colors.brass)
      pen.disc(0, 0.09, 0.05, colors.night)
    end,
  },
  [ERASE] = {
    title = "Erase",
    doc = "Removes pieces. So does the right button, with any tool.",
    draw = function()
      pen.line(-0.2, -0.2, 0.2, 0.2, 0.1, colors.coral)
      pen.line(-0.2, 0.2, 0.2, -0.2, 0.1, colors.coral)
    end,
  },
}

---@class connect.Tools : retrace.Behaviour
---@field tool string
---@field palette string[]
---@field hand connect.Hand
---@field stroke string
---@field strokes integer
local Tools = rt.behaviour({
  state = {
    tool = { default = "mirror", doc = "A kind of piece, or one of the two other tools" },
    palette = { type = "table" },
    hand = { type = "table" },
    stroke = { default = "", doc = "The tool that is being dragged over the board" },
    strokes = { type = "integer", doc = "How many there have been; each is undone whole" },
  },
})

---@return connect.Editor
function Tools:editor()
  return self.object:get("connect/editor")
end

function Tools:start()
  self:find_kinds()
  self:every(1, "find_kinds")
end

-- A new piece's file joins the palette as soon as it is saved.
function Tools:find_kinds()
  self.palette = kinds.names()
  table.insert(self.palette, LOCK)
  table.insert(self.palette, ERASE)
end

local function paint_slot(box, name, selected)
  local x, y = box.x + box.width / 2, box.y + box.height / 2
  local outline = selected and colors.teal or box.hovered and colors.dim or nil
  local style = { color = colors.raised, outline = outline, width = 2, radius = 10 }
  rt.draw.rect(box.x, box.y, box.width, box.height, style)
  if TOOLS[name] then
    pen.set_cell_size(box.width)
    rt.draw.push(x, y)
    TOOLS[name].draw()
    rt.draw.pop()
  else
    paint.kind(name, x, y, box.width * 0.9, 0)
  end
end

function Tools:ui()
  for index, name in ipairs(self:editor():is_editing() and self.palette or {}) do
    local x, y, size = layout.slot(index, #self.palette)
    local tool = TOOLS[name] or kinds.find(name) or { title = name, doc = "" }
    local place = { x = x - size / 2, y = y - size / 2, width = size, height = size, id = name }
    place.tooltip = tool.title .. ": " .. tool.doc
    local box = rt.ui.area(tool.title, place)
    if box.clicked then
      self.tool = name
    end
    rt.ui.paint(box, function()
      paint_slot(box, name, name == self.tool)
    end)
  end
end

function Tools:edit(sound, change)
  if documents.edit(self:editor().document, change, "stroke " .. self.strokes) then
    rt.audio.play("sounds/" .. sound .. ".wav")
  end
end

function Tools:press(pointer, cell)
  local piece, index = stages.piece_at(self:editor().document.stage, cell[1], cell[2])
  self.strokes = self.strokes + 1
  if rt.input.pressed("mouse_right") or self.tool == ERASE then
    self.stroke = ERASE
  elseif self.tool == LOCK then
    self:edit("click", function(stage)
      if piece and piece.locked == false then
        stage.pieces[index].locked = nil
      elseif piece then
        stage.pieces[index].locked = false
      end
    end)
  elseif piece then
    self.hand = hands.take(piece, cell, pointer)
  else
    self.stroke = self.tool
  end
end

function Tools:sweep(cell)
  local x, y = cell[1], cell[2]
  local taken = stages.piece_at(self:editor().document.stage, x, y)
  if self.stroke == ERASE and taken then
    self:edit("pickup", function(stage)
      stages.remove(stage, x, y)
    end)
  elseif self.stroke ~= ERASE and not taken and kinds.find(self.stroke) then
    self:edit("place", function(stage)
      table.insert(stage.pieces, stages.new_piece(self.stroke, x, y))
    end)
  end
end

-- A click turns the piece, and a drag to a free cell moves it.
function Tools:let_go(cell)
  local hand, document = self.hand, self:editor().document
  if not hand.dragged then
    cell = hand.from
    stages.turn(hand.piece, 1)
  end
  if
    hands.fits(hand, document.stage, cell)
    and documents.replace(document, hands.placed(hand, document.stage, cell))
  then
    rt.audio.play(hand.dragged and "sounds/place.wav" or "sounds/turn.wav")
  end
  self.hand = {}
end

function Tools:update()
  local editor = self:editor()
  if not editor:is_editing() then
    return
  end
  local stage, pointer = editor.document.stage, rt.input.pointer()
  local cell, from = editor:view():cell_at(pointer), self.hand.from
  if from and not stages.same(self.hand.piece, (stages.piece_at(stage, from[1], from[2]))) then
    self.hand = {} -- an undo has taken the piece away
  end
  if
    cell
    and not self.hand.piece
    and (rt.input.pressed("mouse_left") or rt.input.pressed("mouse_right"))
  then
    self:press(pointer, cell)
  end
  if cell and self.stroke ~= "" then
    self:sweep(cell)
  end
  if self.hand.piece then
    hands.follow(self.hand, pointer)
  end
  if not (rt.input.down("mouse_left") or rt.input.down("mouse_right")) then
    self.stroke = ""
    if self.hand.piece then
      self:let_go(cell)
    end
  end
  stage = editor.document.stage
  local moving = self.hand.dragged and hands.fits(self.hand, stage, cell)
  editor:view():show(moving and hands.placed(self.hand, stage, cell) or stage)
end

function Tools:draw()
  local editor, strip = self:editor(), layout.strip
  if not editor:is_editing() then
    return
  end
  paint.panel(strip.x, strip.y, strip.width, strip.height)
  local view = editor:view()
  local cell = not editor:is_asking() and view:cell_at(rt.input.pointer())
  if cell then
    local x, y = view:centre_of(cell)
    if not TOOLS[self.tool] and not stages.piece_at(view.stage, cell[1], cell[2]) then
      rt.draw.opacity(0.45)
      paint.kind(self.tool, x, y, view.cell_size, 0)
    end
    paint.marker(x, y, view.cell_size, self.tool == ERASE and colors.coral or colors.dim)
  end
end

return Tools
