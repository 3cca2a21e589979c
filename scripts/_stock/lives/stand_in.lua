-- Shows the lives left and the game over banner while their owner is hidden, and so draws nothing.
local rt = require("retrace")

---@class LivesStandIn : retrace.Behaviour
---@field owner retrace.Object?
local StandIn = rt.behaviour({
  properties = { owner = { type = "object", doc = "The object with `lives`" } },
})

---@param self LivesStandIn
---@return Lives?
local function hidden_lives(self)
  local owner = self.owner
  local lives = owner and owner:alive() and not owner.visible and owner:get("lives")
  return lives and lives.enabled and lives or nil
end

function StandIn:late_update()
  if not hidden_lives(self) then
    self.object:destroy()
  end
end

function StandIn:draw_ui()
  local lives = hidden_lives(self)
  if lives then
    lives:draw_ui()
  end
end

return StandIn
