-- Times one kind of work among many bodies. WORK in the environment is its name and their number.
local rt = require("retrace")

local kind, count = os.getenv("WORK"):match("(%a+)(%d+)")
count = tonumber(count)

local WARM, TICKS = 60, 60
local COLUMNS = 100

local Growth = rt.behaviour({})

local objects, began = {}, 0

local function spawn(index, type, y_offset)
  local position = { index % COLUMNS * 40, math.floor(index / COLUMNS) * 60 + y_offset }
  local components = { shape = { size = { 20, 20 } }, body = { type = type } }
  return rt.spawn({ position = position, components = components })
end

local WORK = {}

---Every body is kinematic, and a script moves it.
function WORK.kinematic()
  for index, object in ipairs(objects) do
    object.x = object.x + math.cos(rt.tick() / 10 + index % 2)
  end
end

---Each crate is asked what it touches.
function WORK.contacts()
  for _, object in ipairs(objects) do
    assert(#rt.physics.contacts(object) == 1 or rt.tick() == 1)
  end
end

---Ten static bodies are replaced, each from under a crate.
function WORK.scenery()
  for index = 1, 10 do
    objects[index]:destroy()
    objects[index] = spawn(index, "static", 20)
  end
end

function Growth:start()
  rt.physics.set_gravity({ 0, 900 })
  for index = 1, count do
    objects[index] = spawn(index, kind == "kinematic" and "kinematic" or "dynamic", 0)
    if kind ~= "kinematic" then
      local ground = spawn(index, "static", 20)
      objects[index] = kind == "scenery" and ground or objects[index]
    end
  end
end

function Growth:update()
  if rt.tick() == WARM + 1 then
    began = os.clock()
  elseif rt.tick() == WARM + TICKS + 1 then
    print("ms_a_step=" .. (os.clock() - began) * 1000 / TICKS)
    rt.quit()
  end
  WORK[kind]()
end

return Growth
