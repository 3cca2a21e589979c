-- Draws what `connect/play` adds to the board: the tray, a hint, and the piece in hand.
local colors = require("connect.colors")
local hands = require("connect.hand")
local layout = require("connect.layout")
local paint = require("connect.paint")
local rt = require("retrace")
local stages = require("connect.stage")

---@param play connect.Play
local function draw_tray(play)
  local strip = layout.strip
  local middle_x, middle_y = strip.x + strip.width / 2, strip.y + strip.height / 2
  paint.panel(strip.x, strip.y, strip.width, strip.height)
  rt.draw.text(
    "TRAY",
    strip.x + 24,
    middle_y,
    { size = 13, font = "bold", color = colors.dim, valign = "middle" }
  )
  if #play.slots == 0 then
    rt.draw.text(
      "Empty",
      middle_x,
      middle_y,
      { color = colors.line, align = "center", valign = "middle" }
    )
  end
  for index, name in ipairs(play.slots) do
    local x, y, size = layout.slot(index, #play.slots)
    local in_hand = play.hand.piece and not play.hand.from and play.hand.piece.type == name
    local count = stages.in_tray(play.stage, name) - (in_hand and 1 or 0)
    rt.draw.push()
    rt.draw.opacity(count > 0 and 1 or 0.25)
    paint.tile(x, y, size)
    paint.kind(name, x, y, size, 0)
    rt.draw.pop()
    rt.draw.circle(x + 0.38 * size, y + 0.36 * size, 11, count > 0 and colors.brass or colors.line)
    local style =
      { size = 13, font = "bold", color = colors.night, align = "center", valign = "middle" }
    rt.draw.text(tostring(count), x + 0.38 * size, y + 0.36 * size, style)
  end
end

---@param play connect.Play
local function draw_hint(play)
  local view, hint = play:view(), play.hint
  if hint.from then
    local x, y = view:centre_of(hint.from)
    paint.marker(x, y, view.cell_size * (1.08 + 0.04 * math.sin(5 * rt.draw.time())), colors.teal)
  end
  if hint.cell and not stages.same(hint.cell, hint.from) then
    local x, y = view:centre_of(hint.cell)
    paint.ghost(hint, x, y, view.cell_size)
  end
end

---@param play connect.Play
return function(play)
  draw_tray(play)
  draw_hint(play)
  local view, hand, pointer = play:view(), play.hand, rt.input.pointer()
  local lifted = hand.piece and (hand.dragged or not hand.from)
  if lifted and not hands.fits(hand, play.stage, view:cell_at(pointer)) then
    local size = math.max(view.cell_size, 48)
    paint.tile(pointer.x, pointer.y, size)
    paint.piece(hand.piece, pointer.x, pointer.y, size)
  end
end
