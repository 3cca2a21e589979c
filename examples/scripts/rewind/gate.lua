-- A gate that slides up when its key comes near, or when it is sent `open`.
local rt = require("retrace")

local KEY_REACH, TRAVEL = 80, 100

---@class RewindGate : retrace.Behaviour
---@field key retrace.Object?
---@field is_open boolean
local Gate = rt.behaviour({
  properties = { key = { type = "object", doc = "What unlocks it, if anything does" } },
  state = { is_open = false },
})

function Gate:open()
  if not self.is_open then
    self.is_open = true
    self:tween(self.object, { y = self.object.y - TRAVEL }, 0.6)
    rt.audio.play("sounds/door.wav")
  end
end

function Gate:update()
  local key = self.key
  if key and key:alive() and key.position:distance(self.object.position) < KEY_REACH then
    key:destroy()
    self:open()
  end
end

function Gate:draw()
  rt.draw.push(self.object)
  if self.key then
    rt.draw.circle(0, -4, 5, "#101820")
    rt.draw.polygon({ 0, -4, 4, 11, -4, 11 }, "#101820")
  else
    for y = -12, 12, 12 do
      rt.draw.polyline({ -6, y + 3, 0, y - 3, 6, y + 3 }, { color = "#101820", width = 2.5 })
    end
  end
end

return Gate
