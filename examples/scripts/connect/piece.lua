-- One piece on the board. The board spawns it and keeps it up to date.
local paint = require("connect.paint")
local rt = require("retrace")

local EASE = 0.35 -- of what is left of a turn or a pop, each tick

---@class connect.PieceView : retrace.Behaviour
---@field kind string
---@field size number
---@field lit boolean
---@field aim number
---@field angle number
---@field pop number
local Piece = rt.behaviour({
  state = {
    kind = "",
    size = { default = 64, doc = "Of a cell, in pixels" },
    lit = false,
    aim = { default = 0, doc = "The angle that it is turning to" },
    angle = 0,
    pop = { default = 0.2, doc = "How much larger it looks, having just been put down" },
  },
})

---Turns clockwise to the position that is this many quarter turns from the first.
---@param quarters integer
---@param positions integer how many it has
function Piece:turn_to(quarters, positions)
  local present = math.floor(self.aim / (math.pi / 2) + 0.5)
  self.aim = (present + (quarters - present) % positions) * math.pi / 2
end

function Piece:update()
  if self.pop > 1e-3 or math.abs(self.aim - self.angle) > 1e-3 then
    self.angle = self.angle + (self.aim - self.angle) * EASE
    self.pop = self.pop * (1 - EASE)
  end
end

function Piece:draw()
  paint.kind(
    self.kind,
    self.object.x,
    self.object.y,
    self.size * (1 + self.pop),
    self.angle,
    self.lit
  )
end

return Piece
