-- The cases of the growth benchmark: every public call that takes an object or looks among them.
--
-- `each(at, world)` describes an object. `call(object, at, world)` is made once for every object, and
-- `finish(world)` once after that, for calls that go through the whole world by their nature.
-- `prepare(world)` comes after the objects are made, and is not timed. `small` is the lesser count, for a
-- case that would take too long with the usual one.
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
  assert(rt.objects_at(object.position)[1] == object)
end)
case("pass_a_shape_on", nil, function(object)
  for _, holder in ipairs(rt.having("shape")) do
    holder:remove("shape")
  end
  object:add("shape", { radius = 4 })
end)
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

local obstacle = with({ shape = { size = { 6, 6 } }, obstacle = {} })
local BESIDE, ONWARD = rt.vec(10, 0), rt.vec(10, 30)

local function lay_floor(world)
  local size = rt.vec(world.width, world.height)
  local shape = { size = { size.x + 100, size.y + 100 } }
  rt.spawn({ position = size / 2, components = { shape = shape, walkable = {} } })
  assert(rt.nav.path(BESIDE, ONWARD, 2) and rt.nav.is_clear(BESIDE, ONWARD, 2))
end

case("nav_queries", obstacle, function(object)
  local from = rt.nav.nearest(object.position, 2)
  assert(rt.nav.path(from, object.position + ONWARD, 2))
end, { prepare = lay_floor, small = 600 })
case("nav_move_and_look", obstacle, function(object)
  object.x = object.x + 1
  rt.nav.revision()
  assert(rt.nav.is_clear(object.position + BESIDE, object.position + ONWARD, 2))
end, { prepare = lay_floor, small = 600 })

-- A cell for each object.
local function lay_map(world)
  local layout = {
    columns = world.columns,
    rows = world.count / world.columns,
    tile_size = 4,
    tilesets = { { image = "fonts/retrace_pixel.png" } },
    layers = { { name = "walls", solid = true } },
  }
  world.map = rt.spawn({ components = { tilemap = { layout = layout } } }):get("tilemap")
end

case("tiles", nil, function(_, at, world)
  local map, column, row = world.map, (at - 1) % world.columns, math.floor((at - 1) / world.columns)
  map:set_tile(column, row, (column + row) % 5 == 0 and 1 or nil, "walls")
  map:tile_at(map:cell_position(column, row))
  rt.physics.at_point(map:cell_position(column, row))
end, { prepare = lay_map })

case("sounds", nil, function(object)
  local sound = rt.audio.start("sounds/click.wav", { at = object })
  rt.audio.set(sound, { volume = 0.5 })
  rt.audio.status(sound)
end)
case("sounds_stopped", nil, function()
  rt.audio.stop(rt.audio.start("sounds/click.wav", { loop = true }))
end)
case("input", nil, function(_, at)
  play.tap(at % 2 == 0 and "space" or "a")
  play.point(at % 1000, 0)
  rt.input.bind("jump", { at % 2 == 0 and "space" or "a" })
  rt.input.down("jump")
  rt.input.label("jump")
end)

local function widget(_, at, world)
  world.widgets[#world.widgets + 1] = "widget " .. at
end

local function show_widgets(draw)
  return function(world)
    local Panel = rt.behaviour({})
    world.widgets = {}
    function Panel.ui()
      rt.ui.panel("Panel", { x = 0, y = 0, width = 300, menu = true }, function()
        for _, label in ipairs(world.widgets) do
          draw(label)
        end
      end)
    end
    play.define("panel", Panel)
    world.root:add("panel")
  end
end

case("ui_buttons", nil, widget, { prepare = show_widgets(rt.ui.button), small = 300 })
case("ui_fields", nil, widget, {
  small = 300,
  prepare = show_widgets(function(label)
    rt.ui.slider(label, 0.5)
    rt.ui.text_field(label .. " text", "")
  end),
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
