-- The cases of the growth benchmark: every public call that takes an object or looks among them.
--
-- `each(at, world)` describes an object. `call(object, at, world)` is made once for every object, and
-- `finish(world)` once after that, for calls that go through the whole world by their nature.
local play = require("retrace.testing")
local rt = require("retrace")

local function with(components)
  return function()
    return { components = components }
  end
end

local function named(at)
  return { name = "o" .. at }
end

local function child(at, world)
  return { name = "o" .. at, parent = world.root }
end

local scripted = with({ idle = {} })
local drawn = with({ shape = { radius = 4 } })
local solid = with({ shape = { radius = 4 }, body = {} })
local fixed = with({ shape = { radius = 4 }, body = { type = "static" } })
local mirror = with({ shape = { length = 10 }, optic = { kind = "mirror" } })
local remembered = with({ shape = { radius = 4 }, history = {} })
local REWIND = { seconds = 5 }

local cases = {}

local function case(name, each, call, more)
  cases[name] = more or {}
  cases[name].each, cases[name].call = each, call
end

case("spawn", nil, function(_, at)
  rt.spawn({ name = "twin", tags = { "t" .. at % 3 }, components = { idle = {} } })
end)
case("spawn_child", named, function(_, at, world)
  rt.spawn({ parent = world.root, components = { idle = { target = "o" .. at } } })
end)
case("destroy", scripted, function(object)
  object:destroy()
end)
case("destroy_child", child, function(object)
  object:destroy()
end)
case("destroy_body", solid, function(object)
  object:destroy()
end)
case("destroy_and_find", function()
  return { name = "twin" }
end, function(object)
  object:destroy()
  rt.find("twin")
end)
case("destroy_and_rewind", child, function(object)
  object:destroy()
end, {
  rewind = REWIND,
  finish = function()
    rt.rewind.start()
    play.step(4)
  end,
})

case("rename_and_find", named, function(object)
  object.name = "twin"
  rt.find("twin")
end)
case("rename_to_and_fro", function()
  return { name = "twin", tags = { "all" } }
end, function(object)
  object.name = "other"
  object.name = "twin"
  rt.find("twin")
end)
case("tag", named, function(object)
  object.tags = { "a", "b" }
  object.tags = { "b" }
  assert(object:has_tag("b"))
end, {
  finish = function(world)
    assert(#rt.tagged("b") == world.count)
  end,
})
case("pass_a_tag_on", nil, function(object)
  for _, holder in ipairs(rt.tagged("it")) do
    holder.tags = {}
  end
  object.tags = { "it" }
end)
case("reparent", nil, function(object, _, world)
  object.parent = world.root
end, {
  finish = function(world)
    assert(#world.root.children == world.count)
  end,
})
case("unparent", child, function(object)
  object.parent = nil
end)
case("child_by_name", child, function(object, at, world)
  assert(world.root:child("o" .. at) == object)
end)
case("hide_and_stop", child, function(object, at)
  object.visible, object.active, object.layer = false, false, at
end)
case("teleport", solid, function(object)
  object:teleport(object.position + rt.vec(1, 1))
end)

case("add_behaviour", nil, function(object)
  object:add("idle")
end, {
  finish = function(world)
    assert(#rt.having("idle") == world.count)
  end,
})
case("remove_behaviour", scripted, function(object)
  object:remove("idle")
end)
case("pass_a_behaviour_on", nil, function(object)
  for _, holder in ipairs(rt.having("idle")) do
    holder:remove("idle")
  end
  object:add("idle")
end)
case("add_and_remove_body", drawn, function(object)
  object:add("body")
  object:remove("body")
  object:add("body", { type = "static" })
end)
case("change_with_rewind", scripted, function(object, at)
  object.name, object.tags = "twin", { "a" }
  object:add("shape", { radius = at })
  object:remove("idle")
end, { rewind = REWIND })
case("set_property", drawn, function(object, at)
  object:get("shape").radius = at % 5 + 1
end)
case("send", scripted, function(object)
  object:send("hear")
end)

case("timers", scripted, function(object, at)
  local idle = object:get("idle")
  idle:every(at, "hear")
  idle:cancel(idle:after(1 / at, "hear"))
end)
case("timers_of_one_owner", scripted, function(_, at, world)
  local idle = world.objects[1]:get("idle")
  assert(idle:pending(idle:after(at, "hear")))
end)
case("tweens", scripted, function(object)
  object:get("idle"):tween(object, { x = 0 }, 1)
  object:get("idle"):tween(object, { x = 5 }, 1)
end)
case("coroutines", scripted, function(object, at)
  local idle = object:get("idle")
  local id = idle:run(function()
    rt.wait(at)
  end)
  idle:cancel(at % 2 == 0 and id or nil)
end)

case("contains", drawn, function(object)
  object.x = object.x + 1
  assert(object:contains(object.position))
end, {
  -- These two look at every object.
  finish = function(world)
    assert(rt.objects_at(world.objects[1].position)[1] == world.objects[1])
    assert(#rt.having("shape") == world.count)
  end,
})
case("push", solid, function(object)
  rt.physics.impulse(object, { 1, 0 })
  rt.physics.force(object, { 1, 0 })
  rt.physics.torque(object, 1)
  rt.physics.velocity_at(object, object.position)
end)
case("touches", solid, function(object)
  rt.physics.contacts(object)
  rt.physics.ground(object)
  rt.physics.overlapping(object)
  rt.physics.sweep(object, { 1, 0 })
end)
case("move_and_query", fixed, function(object)
  object.x = object.x + 1
  rt.physics.at_point(object.position)
  rt.physics.in_circle(object.position, 5)
  rt.physics.in_box(object.x, object.y, 5, 5)
  rt.physics.ray(object.position + rt.vec(8, 0), { 1, 0 }, 50)
end)
case("move_and_cast", mirror, function(object)
  object.y = object.y + 1
  rt.laser.cast(object.position - rt.vec(0, 5), rt.vec(0, 1), 100)
end)
case("recall", remembered, function(object)
  object:recall_path(4)
  object:recall()
  object:stop_recall()
  object:clear_history()
end, {
  finish = function()
    rt.history.objects()
    rt.history.nearest(rt.vec(0, 0), 10)
  end,
})

case("hash_and_stats", scripted, function(object)
  object:get("idle").heard = rt.count()
end, {
  finish = function()
    play.hash()
    rt.stats()
  end,
})
case("save", scripted, function(object)
  object:get("idle").heard = 1
end, {
  finish = function()
    assert(rt.save.write("growth"))
  end,
})

return cases
