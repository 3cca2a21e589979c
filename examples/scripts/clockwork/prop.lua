-- A piece of scenery that fills its object's rectangle. Nothing touches it.
local art = require("clockwork.prop_art")
local rt = require("retrace")

local kinds = {}
for kind in pairs(art) do
  table.insert(kinds, kind)
end

---@class clockwork.Prop : retrace.Behaviour
---@field kind string
---@field speed number
---@field driven_by? retrace.Object
---@field clock number
local Prop = rt.behaviour({
  properties = {
    kind = { type = "enum", options = kinds },
    speed = { default = 1, doc = "Of its motion; negative turns a gear the other way" },
    driven_by = { type = "object", doc = "If set, it moves only while this switch is on" },
  },
  state = { clock = { default = 0, doc = "Seconds of its own motion" } },
})

function Prop:update(dt)
  if not self.driven_by or self.driven_by:get("clockwork/switch").on then
    self.clock = self.clock + self.speed * dt
  end
end

function Prop:draw()
  local size = self.object:get("shape").size
  rt.draw.push(self.object)
  rt.draw.translate(0, -size.y / 2)
  art[self.kind](size.x, size.y, self.clock, self.object.x)
end

return Prop
