local colors = require("connect.colors")
local headings = require("connect.headings")

---@type connect.Kind
return {
  title = "Corner",
  doc = "Reflects on its bright side. Its back stops the beam.",
  order = 4,
  turns = { field = "facing", values = { "up-left", "up-right", "down-right", "down-left" } },

  -- `facing` names its two open sides: a beam that comes in by one leaves by the other.
  route = function(piece, heading)
    local first, second = piece.facing:match("(%a+)-(%a+)")
    local side = headings.opposite[heading]
    return side == first and second or side == second and first or nil
  end,

  draw = function(pen, lit)
    pen.polygon({ -0.32, 0.34, 0.34, -0.32, 0.34, 0.34 }, "#5b7694")
    pen.disc(0.17, 0.17, 0.05, colors.night)
    pen.line(-0.3, 0.3, 0.3, -0.3, 0.08, lit and "#fff" or "#b9cde0")
  end,
}
