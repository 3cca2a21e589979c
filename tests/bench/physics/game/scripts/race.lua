local rt = require("retrace")
local work = require("work")

local Race = rt.behaviour({})

local objects, began = {}, 0

local function pose(index)
  local object = objects[index]
  return object.x, object.y, object.angle
end

function Race:start()
  for index, body in ipairs(work.bodies) do
    objects[index] = rt.spawn({
      position = { body.x, body.y },
      components = {
        shape = body.radius and { radius = body.radius } or { size = { body.width, body.height } },
        body = { type = body.static and "static" or "dynamic", mass = body.mass },
        pivot = body.pinned and { anchor = { -body.width / 2, 0 }, other = objects[index - 1] }
          or nil,
      },
    })
  end
end

function Race:update()
  if rt.tick() == 1 then
    began = os.clock()
  end
  for _, index in ipairs(work.kept_awake or {}) do
    rt.physics.force(objects[index], { 0, 1 })
  end
  work.watch(pose)
  if rt.tick() == work.ticks + 1 then
    work.report(os.clock() - began, pose)
    rt.quit()
  end
end

return Race
