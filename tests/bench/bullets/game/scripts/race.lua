-- Places the enemies, fires the bullets and times the ticks.
local field = require("field")
local rt = require("retrace")

local PREFAB = field.HITS == "sensor" and "sensor" or "plain"

local KINDS = {}

function KINDS.prefab(x, y, vx, vy)
  rt.spawn({ prefab = PREFAB, position = { x, y }, velocity = { vx, vy } })
end

function KINDS.changed(x, y, vx, vy)
  local components = { bullet = { damage = x } }
  rt.spawn({ prefab = PREFAB, position = { x, y }, velocity = { vx, vy }, components = components })
end

function KINDS.described(x, y, vx, vy)
  local components = { shape = { radius = field.BULLET_RADIUS }, bullet = {} }
  rt.spawn({ position = { x, y }, velocity = { vx, vy }, components = components })
end

function KINDS.tree(x, y, vx, vy)
  rt.spawn({ prefab = "tree", position = { x, y }, velocity = { vx, vy } })
end

local fire = KINDS[os.getenv("KIND") or "prefab"]

local Race = rt.behaviour({ order = -1, state = { fired = 0 } })

function Race:start()
  local has_bodies = field.HITS == "query" or field.HITS == "sensor"
  local components = {
    shape = { radius = field.ENEMY_RADIUS },
    body = has_bodies and { type = "kinematic", group = "enemy" } or nil,
    enemy = {},
  }
  for index = 1, field.ENEMIES do
    field.enemies[index] = rt.spawn({ position = { field.enemy(index) }, components = components })
  end
  self.spawning = 0
end

function Race:update()
  local done = rt.tick() - 1 - field.WARM_TICKS
  if done == 0 then
    self.began, self.spawning, field.hits = os.clock(), 0, 0
  elseif done == field.TICKS then
    field.report(os.clock() - self.began, self.spawning, #rt.having("bullet"))
    rt.quit()
  end
  local before = os.clock()
  for number = self.fired + 1, self.fired + field.A_TICK do
    fire(field.bullet(number))
  end
  self.fired, self.spawning = self.fired + field.A_TICK, self.spawning + os.clock() - before
end

return Race
