-- The camp between two floors, where a pedlar takes gems for relics and soup.
local effects = require("delve.effects")
local look = require("delve.look")
local menu = require("delve.menu")
local relics = require("delve.relics")
local rt = require("retrace")
local run = require("delve.run")

local kit, translate = run.kit, rt.language.translate

local STALL = { id = "stall", x = 3, y = 3, width = 182, menu = true }
local SOUP_PRICE, WARE_HEIGHT = 8, 29

---@class delve.Camp : retrace.Behaviour
---@field wares string[]
local Camp = rt.behaviour({ state = { wares = {}, is_open = false } })

function Camp:start()
  self.wares = relics.choose(3)
  self:after(0.45, "open_stall") -- so that a press left over from the floor buys nothing
  rt.ui.set_theme("delve")
  assert(rt.find("hero_2")).active = kit.players > 1
  rt.audio.music("sounds/delve/explore.ogg", { fade = 1, volume = 0.7 })
end

function Camp:open_stall()
  self.is_open = true
end

---A widget of our own: an icon, a name, what it does and what it costs.
---@param name string
---@param price integer
---@param is_wanted boolean
---@return boolean is_bought
local function ware(name, price, is_wanted)
  local area = rt.ui.area(name, { height = WARE_HEIGHT })
  local can_buy = is_wanted and kit.gems >= price
  rt.ui.paint(area, function(box)
    local fill = area.hovered and "#433d5e" or look.INK
    local outline = area.focused and look.GOLD or nil
    rt.draw.rect(box.x, box.y, box.width, WARE_HEIGHT, { color = fill, outline = outline })
    rt.draw.push(box.x, box.y + 1) -- Japanese letters are taller
    rt.draw.opacity(can_buy and 1 or 0.5)
    look.icon(name, 12, 14, { scale = 2 })
    look.text(translate("relic." .. name), 24, 8, look.GOLD, "left")
    look.text(translate("power." .. name), 24, 20, look.PAPER, "left")
    if is_wanted then
      look.text(tostring(price), box.width - 13, 8, can_buy and look.ICE or look.RED, "right")
      look.icon("gem", box.width - 7.5, 7.5)
    end
    rt.draw.pop()
  end)
  if area.clicked and can_buy then
    kit.gems = kit.gems - price
    rt.audio.play("sounds/checkpoint.wav", { volume = 0.6 })
    effects.burst("ice", assert(rt.find("hero_1")).position, 30)
  end
  return area.clicked and can_buy
end

function Camp:ui()
  if not self.is_open or rt.paused() then
    return
  end
  rt.ui.panel("", STALL, function()
    for _, name in ipairs(self.wares) do
      if ware(name, relics.price(name), not relics.is_owned(name)) then
        relics.take(name)
      end
    end
    if ware("soup", SOUP_PRICE, kit.hearts < kit.most_hearts) then
      run.heal(kit.most_hearts)
    end
    if menu.button("Go down") then
      run.descend()
    end
  end)
end

function Camp:draw_ui() -- luacheck: ignore self
  look.belongings(190, 4, kit)
  look.text(translate("Gems for relics, delver?"), 198, 168, look.ICE, "right")
end

return Camp
