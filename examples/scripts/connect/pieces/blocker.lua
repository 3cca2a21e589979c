local colors = require("connect.colors")

---@type connect.Kind
return {
  title = "Blocker",
  doc = "Stops the beam.",
  order = 7,

  draw = function(pen)
    pen.box(0, 0, 0.76, 0.76, "#4a6380")
    pen.box(0, 0, 0.52, 0.52, colors.line)
    pen.line(-0.15, -0.15, 0.15, 0.15, 0.06, colors.raised)
    pen.line(-0.15, 0.15, 0.15, -0.15, 0.06, colors.raised)
  end,
}
