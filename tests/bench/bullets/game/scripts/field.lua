-- What both engines share. Bullets pierce, and a hit is a tick of overlap.
local field = {
  HITS = os.getenv("HITS") or "none",
  WARM_TICKS = 45,
  LIFE = 40,
  A_TICK = 500,
  ENEMIES = 200,
  BULLET_RADIUS = 3,
  ENEMY_RADIUS = 12,
  hits = 0,
  enemies = {},
}

field.TICKS = field.HITS == "sensor" and 10 or 40
field.REACH = field.BULLET_RADIUS + field.ENEMY_RADIUS

function field.enemy(index)
  return 40 + (index - 1) % 20 * 63, 40 + math.floor((index - 1) / 20) * 70
end

-- A bullet's position and velocity.
function field.bullet(number)
  local x, y = number * 7919 % 1280 + 0.25, number * 104729 % 719 + 0.25
  return x, y, (number % 11 - 5) * 60, (number % 7 - 3) * 60
end

function field.report(seconds, spawn_seconds, bullets)
  print("ms_a_tick=" .. seconds * 1e3 / field.TICKS)
  print("ns_a_spawn=" .. spawn_seconds * 1e9 / field.TICKS / field.A_TICK)
  print("checksum=" .. (field.HITS == "none" and bullets or field.hits))
end

return field
