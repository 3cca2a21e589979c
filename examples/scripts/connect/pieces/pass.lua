local colors = require("connect.colors")
local headings = require("connect.headings")

---@type connect.Kind
return {
  title = "Pass-through",
  doc = "Lets the beam through along its length, and stops one that crosses it.",
  order = 6,
  turns = { field = "axis", values = { "horizontal", "vertical" } },

  route = function(piece, heading)
    local along = (headings.y[heading] == 0) == (piece.axis == "horizontal")
    return along and heading or nil
  end,

  draw = function(pen, lit)
    pen.box(0, 0, 0.78, 0.3, lit and "#ff6b6b40" or "#8fa3b820")
    for side = -1, 1, 2 do
      pen.box(0, side * 0.25, 0.78, 0.2, "#5b7694")
      pen.line(-0.35, side * 0.15, 0.35, side * 0.15, 0.04, lit and "#fff" or colors.dim)
    end
  end,
}
