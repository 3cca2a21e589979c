local colors = require("connect.colors")
local headings = require("connect.headings")

---@type connect.Kind
return {
  title = "Splitter",
  doc = "Reflects the beam and lets it through too.",
  order = 5,
  turns = { field = "slant", values = { "/", "\\" } },

  route = function(piece, heading)
    return heading, headings.reflect(piece.slant, heading)
  end,

  draw = function(pen, lit)
    pen.box(0, 0, 0.58, 0.58, lit and "#9d8cff60" or "#9d8cff38")
    pen.frame(0, 0, 0.58, 0.58, 0.03, colors.violet)
    pen.line(-0.24, 0.24, 0.24, -0.24, 0.06, lit and "#fff" or "#cfc6ff")
  end,
}
