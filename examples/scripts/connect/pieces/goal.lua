local colors = require("connect.colors")

---@type connect.Kind
return {
  title = "Heart",
  doc = "Light every heart to wake the android.",
  order = 2,
  anchored = true,
  wants = "light",

  draw = function(pen, lit, time)
    pen.disc(0, 0, 0.38, colors.night)
    pen.ring(0, 0, 0.37, 0.04, lit and colors.teal or colors.dim)
    if lit then
      local beat = math.max(0, math.sin(7 * time)) ^ 4
      pen.glow(0, 0, 0.9, colors.teal, 0.5 + 0.3 * beat)
      pen.heart(0, 0, 0.24 + 0.04 * beat, "#c9fffb")
    else
      pen.heart(0, 0, 0.23, "#2f8f8f")
    end
  end,
}
