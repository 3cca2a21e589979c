-- Stock walkers cross a town of 100 houses, while a cart stands or rolls in a street.
local rt = require("retrace")

local FIRST_TICK, TICKS = 5, 120

local Town = rt.behaviour({
  order = -1,
  properties = { walkers = 500, cart_speed = 0, walkers_block = false },
})

local function place(x, y, angle, components)
  return rt.spawn({ position = { x, y }, angle = angle, components = components })
end

function Town:start()
  place(1000, 1000, 0, { shape = { size = { 2200, 2200 } }, walkable = {} })
  for house = 0, 99 do
    local x = 100 + house % 10 * 200 + house * 7 % 30
    local y = 100 + math.floor(house / 10) * 200 + house * 11 % 30
    place(x, y, house % 5 / 10, { shape = { size = { 90, 70 } }, obstacle = {} })
  end
  self.cart = place(900, 1010, 0, { shape = { size = { 30, 20 } }, obstacle = {} })
  self.crowd = {}
  for at = 1, self.walkers do
    local components = { walker = { clicks = false, radius = 8 } }
    if self.walkers_block then
      components.shape, components.obstacle = { radius = 8 }, {}
    end
    self.crowd[at] = place(0, at * 2000 / self.walkers, 0, components)
  end
end

function Town:report()
  local covered = 0
  for _, object in ipairs(self.crowd) do
    covered = covered + object.x
  end
  print("ms_a_tick=" .. (os.clock() - self.began) * 1000 / TICKS)
  print("mean_progress=" .. covered / self.walkers)
end

function Town:update()
  if rt.tick() == 1 then
    for at, object in ipairs(self.crowd) do
      assert(object:get("walker"):walk_to({ 2050, at * 7919 % 2000 }))
    end
  elseif rt.tick() == FIRST_TICK then
    self.began = os.clock()
  elseif rt.tick() == FIRST_TICK + TICKS then
    self:report()
    rt.quit()
  end
  self.cart.x = self.cart.x + self.cart_speed
end

return Town
