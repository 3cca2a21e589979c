local play = require("retrace.testing")
local rt = require("retrace")
local support = require("tests.spec.physics.support")

local ball, box, floor, load = support.ball, support.box, support.floor, support.load
local LISTENS = { listener = {} }

describe("contacts", function()
  it("are told to both objects once, with the normal toward each", function()
    local contacts = {}
    local heard = support.listen(function(object, _, contact)
      contacts[object.name] = contact
    end)
    local marble, slab = load(900, {
      ball("marble", 30, -50, 10, {}, LISTENS),
      box("slab", 0, 10, 200, 20, { type = "static" }, LISTENS),
    })
    play.step(120)
    assert.same({ "marble meets slab", "slab meets marble" }, heard)
    assert.near(0, contacts.marble.normal:distance({ 0, -1 }), 1e-9)
    assert.near(0, contacts.slab.normal:distance({ 0, 1 }), 1e-9)
    assert.near(0, contacts.marble.point:distance({ 30, 0 }), 0.2)
    assert.equal(slab, rt.physics.contacts(marble)[1].object)

    marble.velocity = { 0, -300 }
    play.step(2)
    assert.same({ "marble leaves slab", "slab leaves marble" }, { unpack(heard, 3) })
    assert.same({}, rt.physics.contacts(marble))
  end)

  it("with a sensor report bodies of every type, in spawn order", function()
    local heard = support.listen()
    load(0, {
      box("zone", 0, 0, 400, 100, { type = "static", sensor = true }, LISTENS),
      ball("still", 100, 0, 5, { type = "static" }),
      ball("driven", 0, 0, 5, { type = "kinematic" }),
      ball("loose", -100, 0, 5),
    })
    play.step(60)
    assert.same({ "zone meets still", "zone meets driven", "zone meets loose" }, heard)
  end)

  it("end when the other is destroyed, while it can still be read", function()
    local heard = support.listen()
    local _, crate = load(
      900,
      { box("plate", 0, 10, 200, 20, { type = "static" }, LISTENS), box("crate", 0, -10, 20, 20) }
    )
    play.step(60)
    crate:destroy()
    play.step(3)
    assert.same({ "plate meets crate", "plate leaves crate" }, heard)
  end)

  it("skip an object that an earlier callback destroyed", function()
    local heard = support.listen(function(object)
      object:destroy()
    end)
    load(0, {
      ball("shell", 0, 0, 20, {}, LISTENS),
      ball("first", 15, 0, 10),
      ball("second", -15, 0, 10, {}, LISTENS),
    })
    play.step(3)
    assert.same({ "shell meets first" }, heard)
  end)

  it("still reach the target of a bullet that destroys itself", function()
    local heard = support.listen(function(object)
      if object.name == "bullet" then
        object:destroy()
      end
    end)
    load(0, { ball("bullet", 0, 0, 2, {}, LISTENS), ball("target", 5, 0, 10, {}, LISTENS) })
    play.step(3)
    assert.same({ "bullet meets target", "target meets bullet", "target leaves bullet" }, heard)
  end)

  it("may change, spawn and query bodies in a callback", function()
    local found
    support.listen(function(object)
      object:get("body").type = "static"
      object:get("shape").radius = 30
      object:teleport({ 0, -300 })
      rt.spawn(ball("chip", 0, -400, 5))
      found = rt.physics.at_point({ 25, -300 })[1]
      object:remove("listener")
    end)
    local marble = load(900, { ball("marble", 0, -20, 10, {}, LISTENS), floor() })
    play.step(90)
    assert.equal(marble, found)
    assert.near(-335, rt.find("chip").y, 0.2)
  end)
end)

describe("queries", function()
  local near, far, zone
  before_each(function()
    near, far, zone = load(0, {
      box("near", 100, 0, 20, 20, { type = "static" }),
      ball("far", 200, 0, 10, { group = "balls" }),
      box("zone", 50, 0, 10, 10, { type = "static", sensor = true }),
    })
  end)

  it("find the first body on a ray", function()
    local hit = rt.physics.ray({ 0, 0 }, { 5, 0 })
    assert.equal(near, hit.object)
    assert.near(90, hit.distance, 1e-6)
    assert.near(0, hit.point:distance({ 90, 0 }) + hit.normal:distance({ -1, 0 }), 1e-6)
    assert.is_nil(rt.physics.ray({ 0, 0 }, { 1, 0 }, 89))
    assert.equal(far, rt.physics.ray({ 100, 0 }, { 1, 0 }).object)
  end)

  it("take groups, sensors, a body to ignore and a radius", function()
    local function first(y, options)
      return rt.physics.ray({ 0, y }, { 1, 0 }, 500, options).object
    end
    assert.equal(far, first(0, { groups = { "balls" } }))
    assert.equal(far, first(0, { ignore = near }))
    assert.equal(zone, first(0, { sensors = true }))
    assert.equal(near, first(14, { radius = 5 }))
  end)

  it("find bodies in an area, in spawn order", function()
    assert.same({ far }, rt.physics.at_point({ 205, 5 }))
    assert.same({ near, far }, rt.physics.in_circle({ 150, 0 }, 45))
    assert.same({ near, zone }, rt.physics.in_box(0, -5, 95, 10, { sensors = true }))
    local arch = { { 0, -50 }, { 210, -50 }, { 210, 0 }, { 150, 0 }, { 150, -20 }, { 0, -20 } }
    assert.same({ far }, rt.physics.in_polygon(arch))
    local probe = rt.spawn({ position = { 150, 0 }, components = { shape = { length = 85 } } })
    assert.same({ near, far }, rt.physics.overlapping(probe))
  end)

  it("see a move or a destruction in the same tick", function()
    near.y = 100
    assert.equal(far, rt.physics.ray({ 0, 0 }, { 1, 0 }).object)
    far:destroy()
    assert.is_nil(rt.physics.ray({ 0, 0 }, { 1, 0 }))
  end)

  it("sweep a body's own shape", function()
    far.position = { 100, -100 }
    assert.near(80, rt.physics.sweep(far, { 0, 200 }).distance, 1e-6)
    assert.is_nil(rt.physics.sweep(far, { 0, 79 }))
  end)
end)
