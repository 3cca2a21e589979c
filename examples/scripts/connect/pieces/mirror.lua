local colors = require("connect.colors")
local headings = require("connect.headings")

---@type connect.Kind
return {
  title = "Mirror",
  doc = "Reflects on both sides.",
  order = 3,
  turns = { field = "slant", values = { "/", "\\" } },

  route = function(piece, heading)
    return headings.reflect(piece.slant, heading)
  end,

  draw = function(pen, lit)
    pen.line(-0.28, 0.28, 0.28, -0.28, 0.13, colors.night)
    pen.line(-0.28, 0.28, 0.28, -0.28, 0.08, lit and "#fff" or "#b9cde0")
    pen.disc(-0.28, 0.28, 0.065, colors.dim)
    pen.disc(0.28, -0.28, 0.065, colors.dim)
  end,
}
