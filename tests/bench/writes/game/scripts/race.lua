-- Times each kind of write in turn, in one process: one that cannot be compiled may spoil the rest.
local rt = require("retrace")

local Race = rt.behaviour({})

local COUNT, WARM_UP, TICKS = 3000, 10, 30
local COMPONENTS = {
  sprite = { image = "canvas:sheet", columns = 4 },
  shape = { radius = 3 },
  text = {},
}

rt.draw.canvas("sheet", 64, 16)

-- A name, a component, and what is done to it. Each gets a loop of its own, as in a game.
local WRITES = {
  { "flip", "sprite", "it.flip_x = tick % 2 == 0" },
  { "same_animation", "sprite", "it.animation = '0-1'" },
  { "play", "sprite", "it:play('2-3')" },
  { "radius", "shape", "it.radius = 3 + tick % 7" },
  { "size", "shape", "it.size = rt.vec(3 + tick % 7, 2)" },
  { "fade", "text", "it.color = { 1, 1, 1, tick % 10 / 10 }" },
}

local LOOP = [[
local rt, objects, tick = ...
for _, object in ipairs(objects) do
  local it = object:get(%q)
  %s
end]]

local function time(name, component, code)
  local objects, write = {}, assert(loadstring(LOOP:format(component, code)))
  for at = 1, COUNT do
    objects[at] = rt.spawn({ components = { [component] = COMPONENTS[component] } })
  end
  local began
  for tick = 1, WARM_UP + TICKS do
    began = tick == WARM_UP + 1 and os.clock() or began
    write(rt, objects, tick)
    rt.wait()
  end
  print(("%s_ns=%f"):format(name, (os.clock() - began) * 1e9 / TICKS / COUNT))
  for _, object in ipairs(objects) do
    object:destroy()
  end
end

function Race:start()
  self:run(function()
    for _, write in ipairs(WRITES) do
      time(unpack(write))
    end
    rt.quit()
  end)
end

return Race
