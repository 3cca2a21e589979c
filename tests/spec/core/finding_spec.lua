-- `rt.objects_at` and `rt.having` keep indexes, which must agree with looking at every object.
local play = require("retrace.testing")
local rt = require("retrace")

local SHAPES = {
  { radius = 30 },
  { size = { 90, 20 } },
  { length = 120 },
  { points = { { 0, 0 }, { 80, 10 }, { 20, 60 } } },
}

local function somewhere()
  return rt.vec(math.random(300), math.random(300))
end

local function spawn()
  return rt.spawn({
    position = somewhere(),
    angle = math.random() * 6,
    tags = { "any" },
    components = { shape = SHAPES[math.random(#SHAPES)] },
  })
end

local CHANGES = {
  spawn,
  spawn,
  function(object)
    object:destroy()
  end,
  function(object)
    object.position, object.angle = somewhere(), math.random() * 6
  end,
  function(object)
    object.scale = rt.vec(math.random(-20, 20) / 10, math.random(20) / 10)
  end,
  function(object)
    object.velocity = rt.vec(math.random(-300, 300), 0)
  end,
  function(object)
    object.active = not object.active
  end,
  function(object)
    spawn().parent = object
  end,
  function(object)
    if object:get("shape") then
      object:remove("shape")
    else
      object:add("shape", SHAPES[math.random(#SHAPES)])
    end
  end,
}

local function is_in_play(object)
  return not object or (object.active and is_in_play(object.parent))
end

local function spawn_numbers(objects, is_wanted)
  local numbers = {}
  for _, object in ipairs(objects) do
    numbers[#numbers + 1] = (not is_wanted or is_wanted(object)) and object.spawn_number or nil
  end
  return numbers
end

local function check()
  local all = rt.tagged("any")
  local shaped = spawn_numbers(all, function(object)
    return object:get("shape")
  end)
  assert.same(shaped, spawn_numbers(rt.having("shape")))
  for _ = 1, 8 do
    local point = somewhere()
    local found = spawn_numbers(rt.objects_at(point))
    table.sort(found)
    local expected = spawn_numbers(all, function(object)
      return is_in_play(object) and object:contains(point)
    end)
    assert.same(expected, found)
  end
end

local function churn(ticks)
  for _ = 1, ticks do
    for _ = 1, 3 do
      local all = rt.tagged("any")
      CHANGES[math.random(#CHANGES)](all[math.random(#all)])
    end
    check()
    play.step()
  end
end

describe("finding objects by place and by core component", function()
  local function begin()
    play.load({ rewind = { seconds = 5 }, objects = {} })
    for _ = 1, 60 do
      spawn()
    end
  end

  it("follows every change, and a change of scene", function()
    for _ = 1, 2 do
      begin()
      churn(100)
    end
  end)

  it("follows a rewind", function()
    begin()
    churn(60)
    rt.rewind.start()
    for _ = 1, 40 do
      play.step()
      check()
    end
    rt.rewind.stop()
    churn(20)
  end)

  it("sees the top of a still object that grows tall or is lifted", function()
    play.load({ gravity = { 0, 0 }, objects = {} })
    local post = rt.spawn({ components = { shape = { radius = 5 }, body = { type = "static" } } })
    local function always_at(y, expected)
      for _ = 1, 30 do
        assert.same(expected, rt.objects_at({ 0, y }))
      end
    end
    always_at(-100, {})
    post:get("body").height = 100
    always_at(-100, { post })
    post.z = 200
    always_at(-300, { post })
    always_at(-100, {})
  end)
end)
