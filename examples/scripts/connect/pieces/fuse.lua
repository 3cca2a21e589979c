local colors = require("connect.colors")

---@type connect.Kind
return {
  title = "Fuse",
  doc = "Must stay dark.",
  order = 8,
  anchored = true,
  wants = "dark",

  draw = function(pen, lit, time)
    if lit then
      pen.glow(0, 0, 0.9, colors.coral, 0.7 + 0.3 * math.sin(18 * time))
    end
    pen.polygon({ 0, -0.36, 0.38, 0.3, -0.38, 0.3 }, lit and "#fff" or colors.coral)
    pen.polygon({ 0, -0.24, 0.275, 0.24, -0.275, 0.24 }, lit and colors.coral or colors.night)
    pen.line(0, -0.07, 0, 0.06, 0.06, colors.text)
    pen.disc(0, 0.16, 0.035, colors.text)
  end,
}
