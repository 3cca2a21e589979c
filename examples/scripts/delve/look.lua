-- The colours, words and icons that all of Delve's screens share.
local rt = require("retrace")

rt.language.include("assets/languages/delve")

local look =
  { INK = "#140f1f", PAPER = "#fff8ea", GOLD = "#ffdc6b", RED = "#f2455c", ICE = "#a5f6ee" }

local ICONS = {}
for name in ("heart no_heart gem glass blade no_blade bullet turned pick"):gmatch("%S+") do
  ICONS[#ICONS + 1] = name
  ICONS[name] = { 9 * (#ICONS - 1), 0, 9, 9 }
end

---@param name string
---@param x number its middle
---@param y number
---@param angle? number
function look.icon(name, x, y, angle)
  rt.draw.image("images/delve/icons.png", x, y, { region = ICONS[name], angle = angle })
end

---@param text string
---@param x number
---@param y number
---@param color? string
---@param align? "left"|"center"|"right" centred by default
function look.text(text, x, y, color, align)
  rt.draw.text(text, x, y, {
    font = "pixel",
    size = 12,
    color = color or look.PAPER,
    outline = look.INK,
    align = align or "center",
    valign = "middle",
    markup = true,
  })
end

---@param object retrace.Object
---@param radius number
---@param ground number the height of what it falls on
function look.shadow(object, radius, ground)
  local x, y = rt.draw.pose(object)
  rt.draw.ellipse(x, y + object.z - ground, radius, radius * 0.4, "#140f1f70")
end

return look
