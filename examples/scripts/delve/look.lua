-- The colours, words and icons that all of Delve's screens share.
local rt = require("retrace")

rt.language.include("assets/languages/delve")

local look =
  { INK = "#140f1f", PAPER = "#fff8ea", GOLD = "#ffdc6b", RED = "#f2455c", ICE = "#a5f6ee" }

local ICON_NAMES = "heart no_heart gem glass blade no_blade bullet turned pick "
  .. "quiver whetstone boots bell locket prism anvil soup"

local ICONS = {}
for name in ICON_NAMES:gmatch("%S+") do
  ICONS[#ICONS + 1] = name
  ICONS[name] = { 9 * (#ICONS - 1), 0, 9, 9 }
end

---@param name string
---@param x number its middle
---@param y number
---@param style? table as for `rt.draw.image`
function look.icon(name, x, y, style)
  style = style or {}
  style.region = ICONS[name]
  rt.draw.image("images/delve/icons.png", x, y, style)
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

---The party's hearts, with its gems and relics below.
---@param left number
---@param top number
---@param kit delve.Kit
function look.belongings(left, top, kit)
  for index = 1, kit.most_hearts do
    look.icon(index <= kit.hearts and "heart" or "no_heart", left + 9 * index - 4.5, top + 4.5)
  end
  look.icon("gem", left + 4.5, top + 15.5)
  look.text(tostring(kit.gems), left + 11, top + 16, look.ICE, "left")
  for index, name in ipairs(kit.relics) do
    look.icon(name, left + 4.5, top + 17.5 + 10 * index)
  end
end

---@param object retrace.Object
---@param radius number
---@param ground number the height of what it falls on
function look.shadow(object, radius, ground)
  local x, y = rt.draw.pose(object)
  rt.draw.ellipse(x, y + object.z - ground, radius, radius * 0.4, "#140f1f70")
end

return look
