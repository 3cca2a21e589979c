local colors = require("connect.colors")

---@type connect.Kind
return {
  title = "Portal",
  doc = "The beam comes out of its twin, heading the same way.",
  order = 9,
  anchored = true,
  paired = true,

  route = function(_, heading)
    return heading
  end,

  draw = function(pen, lit, time)
    pen.glow(0, 0, 0.7, colors.violet, lit and 0.8 or 0.3)
    pen.disc(0, 0, 0.33, colors.night)
    pen.ring(0, 0, 0.33, 0.05, colors.violet)
    for mote = 1, 5 do
      local angle = time * (lit and 5 or 1) + mote * 2 * math.pi / 5
      pen.disc(
        0.18 * math.cos(angle),
        0.18 * math.sin(angle),
        0.04,
        lit and "#fff" or colors.violet
      )
    end
  end,
}
