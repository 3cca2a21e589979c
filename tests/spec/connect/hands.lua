-- Works Connect's board and tray with the pointer, as a player would.
local layout = require("connect.layout")
local play = require("retrace.testing")
local rt = require("retrace")
local tables = require("retrace.base.tables")

local hands = {}

function hands.board()
  return rt.find("board"):get("connect/board")
end

function hands.game()
  return rt.having("connect/play")[1]:get("connect/play")
end

function hands.cell(x, y)
  return { hands.board():centre_of({ x, y }) }
end

function hands.slot(name)
  local slots = hands.game().slots
  return { layout.slot(tables.index_of(slots, name), #slots) }
end

function hands.click(point, button)
  play.point(point[1], point[2])
  play.tap(button or "mouse_left")
  play.step(2)
end

-- Leaves the button down.
function hands.carry(from, to)
  play.point(from[1], from[2])
  play.press("mouse_left")
  play.step()
  play.point(to[1], to[2])
  play.step()
end

function hands.drag(from, to)
  hands.carry(from, to)
  play.release("mouse_left")
  play.step()
end

function hands.keys(...)
  for _, key in ipairs({ ... }) do
    play.tap(key)
  end
  play.step(2)
end

return hands
