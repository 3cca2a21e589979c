local colors = require("connect.colors")

---@type connect.Kind
return {
  title = "Source",
  doc = "Fires the beam.",
  order = 1,
  anchored = true,
  turns = { field = "facing", values = { "right", "down", "left", "up" } },

  emit = function(piece)
    return piece.facing
  end,

  draw = function(pen, _, time)
    pen.box(0.27, 0, 0.3, 0.24, colors.dim)
    pen.disc(0, 0, 0.32, colors.night)
    pen.ring(0, 0, 0.3, 0.06, colors.text)
    pen.glow(0, 0, 0.5, colors.coral, 0.55 + 0.12 * math.sin(5 * time))
    pen.polygon(
      { 0.04, -0.2, -0.12, 0.04, -0.01, 0.04, -0.04, 0.2, 0.12, -0.04, 0.01, -0.04 },
      "#fff"
    )
  end,
}
