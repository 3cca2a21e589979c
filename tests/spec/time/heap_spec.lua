local ffi = require("ffi")
local heap = require("retrace.core.heap")

---The numbers and the shape of all that a table reaches, as text.
local function describe_all(root)
  local numbers, lines, queue = { [root] = 1 }, {}, { root }
  for _, node in ipairs(queue) do
    for key, value in pairs(node) do
      value = type(value) == "function" and value() or value
      if type(value) == "table" and not numbers[value] then
        queue[#queue + 1], numbers[value] = value, #queue + 1
      end
      lines[#lines + 1] = ("%d.%s=%s"):format(numbers[node], key, numbers[value] or "#" .. value)
    end
  end
  return table.concat(lines, " ")
end

local function new_cell(value)
  return function(replacement)
    value = replacement or value
    return value
  end
end

local function random_node(root)
  local node = root
  for _ = 1, math.random(0, 5) do
    local child = node[math.random(4)]
    node = type(child) == "table" and child or node
  end
  return node
end

local function change_at_random(root)
  local node, key = random_node(root), math.random(4)
  local value = ({ math.random(9), {}, { {}, {} }, random_node(root) })[math.random(5)]
  if type(node[key]) == "function" and math.random(3) > 1 then
    node[key](value)
  else
    node[key] = value and math.random(4) == 1 and new_cell(value) or value
  end
end

local function capture(root, earlier)
  return heap.capture({ deep = { root } }, earlier)
end

describe("an image of the heap", function()
  it("can be put back, with others in any order, between changes", function()
    for seed = 1, 30 do
      math.randomseed(seed)
      local root, images = {}, {}
      for _ = 1, 60 do
        for _ = 1, math.random(0, 8) do
          change_at_random(root)
        end
        if images[1] and math.random(3) == 1 then
          local taken = images[math.random(#images)]
          heap.restore(taken.image)
          assert.equal(taken.text, describe_all(root), "seed " .. seed)
        else
          local earlier = images[1] and images[math.random(#images)].image
          images[#images + 1] = { image = capture(root, earlier), text = describe_all(root) }
        end
      end
    end
  end)

  it("puts back metatables, index 0, holes and the sign of a zero", function()
    local metatable = {}
    local root = setmetatable({ [0] = "first", 1, nil, 3, zero = -0.0, [false] = {} }, metatable)
    local image, item = capture(root), root[false]
    setmetatable(root, nil)
    root[0], root[2], root[4], root.zero, root[false], item.key = nil, 2, 4, 0, nil, true
    assert.same({ true, true }, { heap.differences(image)[root], heap.differences(image)[item] })
    heap.restore(image)
    assert.same({ [0] = "first", 1, nil, 3, zero = 0, [false] = {} }, root)
    assert.equal(-math.huge, 1 / root.zero)
    assert.equal(metatable, getmetatable(root))
    assert.equal(item, root[false])
  end)

  it("puts back what only a metatable or a function's environment leads to", function()
    local function new_proxy(store)
      return setmetatable({}, { __index = store, __newindex = store })
    end
    local rule = assert(load("n = n + 1; return n", "=rule", "t", { n = 0 }))
    local root = { proxy = new_proxy({ hp = 1 }), rule = rule }
    root.cell = setmetatable({}, { __index = { swap = new_cell(1) } })
    local image = capture(root)
    root.proxy.hp = root.cell.swap(rule() + 1)
    setfenv(rule, { n = 50 })
    heap.restore(image)
    assert.same({ 1, 1, 1 }, { root.proxy.hp, root.cell.swap(), rule() })
  end)

  it("puts back unions and arrays of pointers, and leaves types and pointers alone", function()
    local Odd = ffi.metatype("struct { int x; }", { __tostring = error })
    local text = "text"
    local root = {
      union = ffi.new("union { int x; float y; }"),
      names = ffi.new("const char *[1]"),
      odd = Odd(),
      ignored = { Odd, ffi.new("int (*)[4]") },
    }
    local image = capture(root)
    root.union.x, root.names[0], root.odd.x = 1, text, 1
    heap.restore(image)
    assert.same({ 0, true, 0 }, { root.union.x, root.names[0] == nil, root.odd.x })
  end)

  it("keeps alive what it has, and nothing that has gone out of reach", function()
    local root, watched = { latest = { ("x"):rep(99) } }, setmetatable({}, { __mode = "v" })
    local images = { capture(root) }
    watched[1], root.latest = root.latest, {}
    images[2] = capture(root, images[1])
    collectgarbage()
    assert.same({ ("x"):rep(99) }, watched[1])
    images[1] = false
    collectgarbage()
    assert.is_nil(watched[1])
    assert.is_table(images[2])
  end)

  it("soon costs nothing for what never changes, however that is mixed with what does", function()
    local root, image, earlier = {}, nil, nil
    for at = 1, 5000 do
      root[at] = { at, count = 0 }
    end
    local whole = heap.bytes_beyond(capture(root))
    for _ = 1, 3 do
      for at = 1, 5000, 50 do
        root[at].count = root[at].count + 1
      end
      image, earlier = capture(root, image), image
    end
    assert.is_true(heap.bytes_beyond(image, earlier) < whole / 50)
  end)

  it("begins again if the collector runs in the middle", function()
    local weak, has_collected = setmetatable({}, { __mode = "v" }), false
    local root = { weak, { { new_cell(1) } } }
    local function follows()
      if not has_collected then
        has_collected = true
        collectgarbage()
      end
      return true
    end
    collectgarbage("stop")
    weak[1] = { { { "gone" } } }
    local image = heap.capture({ deep = { root }, follows = follows })
    assert.is_true(has_collected)
    heap.restore(image)
    assert.is_nil(weak[1])
    collectgarbage("restart")
  end)

  it("tells of a waiting coroutine only while it is in reach", function()
    local root, image = { {}, {}, {} }, nil
    local function has_coroutine()
      image = capture(root, image)
      return image.coroutine ~= nil
    end
    assert.is_false(has_coroutine())
    root[1].waiting = coroutine.create(print)
    assert.same({ true, true }, { has_coroutine(), has_coroutine() })
    root[1] = nil
    assert.is_false(has_coroutine())
  end)
end)
