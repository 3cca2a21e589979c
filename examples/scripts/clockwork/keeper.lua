-- The old automaton who holds the tower key. His lines are in keeper_rules.lua.
local items = require("clockwork.items")
local rt = require("retrace")
local rules = require("story.rules")
local story = require("story")

---@class clockwork.Keeper : retrace.Behaviour
---@field off_duty boolean
---@field talk? retrace.Object
local Keeper = rt.behaviour({
  properties = { off_duty = { default = false, doc = "Oiled, and with no key to hold" } },
  state = { talk = { type = "object", doc = "Lives for as long as the conversation" } },
})

function Keeper:on_use()
  self.talk = rules.play("clockwork/keeper_rules", { on = "keeper", target = self.object })
  self.object:get("clockwork/usable").enabled = false
end

function Keeper:update()
  if self.talk and not self.talk:alive() then
    self.talk, self.object:get("clockwork/usable").enabled = nil, true
  end
end

function Keeper:draw()
  local time, oiled = rt.draw.time(), self.off_duty or story.flag("keeper_oiled")
  local metal, shade = oiled and "#e0a030" or "#a8683c", oiled and "#a87420" or "#6b4028"
  local is_talking = self.talk and story.find("dialogue"):is_voicing(self.object)
  local jaw = is_talking and 3 * math.abs(math.sin(16 * time)) or 0
  local hand = rt.vec(-48, -14 - (oiled and 8 + 8 * math.sin(4 * time) or 0))
  rt.draw.push(self.object)
  rt.draw.polygon({ -18, -24, 18, -24, 30, 40, -30, 40 }, { color = metal, to = shade })
  rt.draw.circle(0, 2, 11, { color = "#e8eef4", outline = shade, width = 2 })
  rt.draw.polyline({ 0, -5, 0, 2, 5, 5 }, { color = "#101820", width = 2 })
  rt.draw.polyline(
    { rt.vec(-14, -16), rt.vec(-32, 0), hand },
    { color = shade, width = 7, round = true }
  )
  rt.draw.rect(-19, -58, 38, 34, { color = metal, radius = 11 })
  rt.draw.rect(-25, -61, 50, 6, { color = "#3f5670", radius = 3 })
  rt.draw.rect(-15, -82, 30, 23, { color = "#3f5670", radius = 3 })
  rt.draw.circle(-10, -46, 3.5, { color = "#ffd166", glow = 5 })
  rt.draw.circle(5, -46, 3.5, { color = "#ffd166", glow = 5 })
  rt.draw.polygon({ -3, -39, 13, -31 + jaw, -19, -31 + jaw }, "#e8eef4")
  if not (self.off_duty or story.has("key")) then
    rt.draw.push(hand.x, hand.y - 6, math.pi / 2)
    items.key.draw()
    rt.draw.pop()
  end
  rt.draw.circle(hand, 7, metal)
end

return Keeper
