-- Sounds, particles and things that spill on the ground.
local rt = require("retrace")

local effects = {}

local BURSTS = {
  rubble = { color = "#c09c7f", end_color = "#4d3f52", gravity = { 0, 220 } },
  dust = { color = "#a7adc4", speed = 28, lifetime = 0.3 },
  sparks = { color = "#fff8ea", end_color = "#f5993a", speed = 130, lifetime = 0.25 },
  ice = { color = "#fff8ea", end_color = "#35b6cf", speed = 110 },
  blood = { color = "#f2455c", end_color = "#a12350", speed = 120, size = 4 },
}

-- The tick in which each sound was last played, so that a volley is not twenty times as loud.
local last_played = {}

---@param name string
---@param pitch? number
function effects.sound(name, pitch)
  if last_played[name] ~= rt.tick() then
    last_played[name] = rt.tick()
    local waver = 1 + 0.05 * math.sin(rt.time() * 100)
    rt.audio.play(("sounds/delve/%s.wav"):format(name), { pitch = (pitch or 1) * waver })
  end
end

---@param kind string|table a name, or the properties of its particles
---@param at retrace.Vec
---@param count integer
function effects.burst(kind, at, count)
  local particles = { burst = count }
  for key, value in
    pairs(BURSTS[kind] or kind --[[@as table]])
  do
    particles[key] = value
  end
  rt.spawn({ prefab = "delve/burst", position = at, components = { particles = particles } })
end

---@param kind "gem"|"heart"
---@param at retrace.Vec
---@param count integer
function effects.drop(kind, at, count)
  for _ = 1, count do
    rt.spawn({
      prefab = "delve/pickup",
      position = { at.x, at.y },
      velocity = rt.vec(math.random(20, 60), 0):rotated(math.random() * 2 * math.pi),
      components = { ["delve/pickup"] = { kind = kind } },
    })
  end
end

---A number that floats up from a wound.
---@param damage number
---@param at retrace.Vec
---@param is_heavy boolean
function effects.damage(damage, at, is_heavy)
  local text = { text = tostring(10 * damage), color = is_heavy and "#ffdc6b" or "#fff8ea" }
  local position = at + rt.vec(math.random(-6, 6), -8)
  rt.spawn({ prefab = "delve/damage", position = position, components = { text = text } })
end

---Shows a line of text for a while, and perhaps another below it.
---@param key string
---@param detail? string
function effects.announce(key, detail)
  assert(rt.find("hud")):send("announce", key, detail or "")
end

return effects
