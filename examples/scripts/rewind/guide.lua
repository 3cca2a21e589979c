-- What a rewind looks and sounds like, and a line of advice for wherever the player has got to.
local rt = require("retrace")

local VIOLET, SOUND = "#9d8cff", "sounds/rewind.wav"
local FADE = 0.15 -- each tick

---@class RewindGuide : retrace.Behaviour
---@field player retrace.Object?
---@field well_below number
---@field haze number
---@field is_sounding boolean
local Guide = rt.behaviour({
  during_rewind = true,
  properties = {
    player = { type = "object" },
    well_below = { default = 0, doc = "A player lower than this cannot climb out" },
  },
  state = { haze = { default = 0, doc = "How strongly the rewind shows" }, is_sounding = false },
})

function Guide:update()
  local is_active = rt.rewind.active()
  self.haze = math.max(0, math.min(self.haze + (is_active and FADE or -FADE), 1))
  local should_sound = is_active and rt.rewind.available() > 0
  if should_sound and not self.is_sounding then
    rt.audio.play(SOUND, { loop = true, volume = 0.7 })
  elseif self.is_sounding and not should_sound then
    rt.audio.stop(SOUND)
  end
  self.is_sounding = should_sound

  if rt.input.pressed("r") then
    rt.load_scene(rt.scene() --[[@as string]])
  end
end

---@param self RewindGuide
---@return string?
local function advice(self)
  local player, plank = self.player, rt.find("plank")
  if not (player and player:alive()) or player:get("lives"):is_over() then
    return nil
  elseif player:get("lives").status == "down" then
    return "Hold Shift, and that never happened."
  elseif player.y > self.well_below then
    local key = rt.find("key")
    if key and not key:get("rewind/key").holder then
      return "Take the key."
    end
    return "Too deep to jump out of. Hold Shift to go back."
  elseif plank and plank:get("body").type == "dynamic" then
    return "The way is open, and the bridge is gone. Only one of those has to stay true."
  end
  return "Violet things stand outside time."
end

---@param haze number
---@param width number
---@param height number
local function draw_haze(haze, width, height)
  rt.draw.push()
  rt.draw.opacity(haze)
  rt.draw.gradient(0, 0, width, height, "#9d8cff10", "#9d8cff58", { direction = "radial" })
  for band = 1, 7 do
    local y = (band * 173 - rt.tick() * (5 + band)) % height
    rt.draw.rect(0, y, width, 1 + band % 3 * 3, { color = VIOLET, opacity = 0.08, blend = "add" })
  end
  for x = width - 128, width - 112, 16 do
    rt.draw.polygon({ x, 36, x + 16, 25, x + 16, 47 }, VIOLET)
  end
  rt.draw.pop()
end

function Guide:draw_ui()
  local width, height = rt.window.size()
  if self.haze > 0 then
    draw_haze(self.haze, width, height)
  end
  local clock = { size = 20, font = "mono", align = "right", valign = "middle", color = "#e8eef4" }
  rt.draw.text(("%.1f"):format(rt.rewind.available()), width - 24, 36, clock)
  local line = advice(self)
  if line then
    rt.draw.text(line, 795, 110, { size = 20, align = "center", wrap = 500, color = "#cfc6ff" })
  end
end

return Guide
