local keys = require("retrace.base.keys")
local rt, play = require("retrace"), require("retrace.testing")

local function visited(source)
  local found = {}
  for key, value in pairs(source) do
    assert(rawequal(value, rawget(source, key)))
    found[#found + 1] = key
  end
  return found
end

local function assert_order(expected, source)
  local found = visited(source)
  assert.equal(#expected, #found)
  assert.equal(#expected, keys.count(source))
  for at = 1, #expected do
    if not rawequal(expected[at], found[at]) then
      error(("key %d is %s, not %s"):format(at, tostring(found[at]), tostring(expected[at])))
    end
  end
end

-- Keys of every kind, in the promised order.
local function every_kind_of_key()
  play.load({ objects = {} })
  local all = { -math.huge, -1e300, -7, -0.5, 0, 0.25 }
  for number = 1, 700 do
    all[#all + 1] = number < 300 and number or number * 1.5
  end
  all[#all + 1] = math.huge
  local texts = { "", "\0", "\0\0", "a", "a\0", "\255", "é", "Z" }
  for number = 1, 60 do
    table.insert(texts, "item" .. number)
    table.insert(texts, "a_long_shared_beginning_" .. number)
  end
  table.sort(texts)
  table.move(texts, 1, #texts, #all + 1, all)
  table.move({ false, true }, 1, 2, #all + 1, all)
  for _ = 1, 30 do
    all[#all + 1] = rt.spawn({})
  end
  for number = 1, 30 do
    all[#all + 1] = { number }
    all[#all + 1] = function()
      return number
    end
    all[#all + 1] = coroutine.create(print)
    collectgarbage("step")
  end
  return all
end

describe("pairs", function()
  it("keeps its order for any set of keys, as the set changes", function()
    local all = every_kind_of_key()
    for round = 1, 60 do
      local first = math.random(#all)
      local last = math.min(#all, first + math.random(round % 2 == 0 and 20 or #all))
      local set = {}
      for _ = 1, 6 do
        for _ = 1, math.random(last - first + 1) do
          set[all[math.random(first, last)]] = math.random(4) > 1 and round or nil
        end
        local expected = {}
        for _, key in ipairs(all) do
          expected[#expected + 1] = set[key] and key
        end
        assert_order(expected, set)
      end
    end
  end)

  it("keeps its order for large sets whose keys crowd together", function()
    local numbers, texts = { -1e300, 1e300 }, { ("long"):rep(1e5) .. "a", ("long"):rep(1e5) .. "b" }
    for at = 1, 3000 do
      table.insert(numbers, at % 3 + at * 2 ^ -40)
      table.insert(texts, ("%d,%d"):format(at % 50, at / 50))
      table.insert(texts, ("\0"):rep(at % 30) .. ("x"):rep(at / 30))
    end
    for _, list in ipairs({ numbers, texts }) do
      local set = {}
      for _, key in ipairs(list) do
        set[key] = true
      end
      table.sort(list)
      assert_order(list, set)
    end
  end)

  it("visits objects in spawn order, whatever their slots, and before vecs", function()
    play.load({ objects = {} })
    local point, objects, set = rt.vec(1, 2), {}, {}
    for at = 1, 200 do
      objects[at] = rt.spawn({})
      set[objects[at]] = true
      if at % 3 == 0 then
        objects[at - 1]:destroy()
        play.step()
      end
    end
    assert_order(objects, set)
    set[point], objects[#objects + 1] = true, point
    assert_order(objects, set)
  end)

  it("visits a table that was renumbered last", function()
    local a, b, c = {}, {}, {}
    local set = { [c] = 1, [a] = 1, [b] = 1 }
    assert_order({ a, b, c }, set)
    keys.renumber(a)
    assert_order({ b, c, a }, set)
    assert.is_true(keys.creation_number(a) > keys.creation_number(c))
    assert.is_true(keys.creation_number({}) > keys.creation_number(a))
    assert.is_true(keys.creation_number(_G) < keys.creation_number(b))
  end)

  it("visits a sequence in order however it was filled, and skips what is deleted", function()
    local backwards = { [4] = 1, [3] = 1, [2] = 1, [1] = 1 }
    for _, list in ipairs({ { 1, 1, 1, 1 }, backwards }) do
      local found = {}
      for index in pairs(list) do
        found[#found + 1], list[2], list[3] = index, nil, nil
      end
      assert.same({ 1, 4 }, found)
    end
    assert_order({ 0, 1, 2 }, { [0] = 1, 1, 1 })
    assert_order({ 1, 3 }, { 1, nil, 1 })
    assert_order({}, setmetatable({}, { __index = { 1 } }))
  end)

  it("nests, and works by hand as next does", function()
    local record, found = { a = 1, b = 2, c = 3 }, ""
    for outer in pairs(record) do
      for inner in pairs(record) do
        found = found .. outer .. inner .. " "
      end
    end
    assert.equal("aa ab ac ba bb bc ca cb cc ", found)
    assert.same({ "a", 1 }, { pairs(record)(record) })
    assert.same({ "c", 3 }, { pairs(record)(record, "b") })
    assert.same({ 1, "x" }, { pairs({ "x" })({ "x" }) })
  end)

  it("sees each change from compiled code", function()
    local a, b, total = {}, { x = 1 }, 0
    for turn = 1, 2000 do
      a.extra = turn
      total = total + keys.count(a) + 10 * keys.count(b)
      a.extra = nil
      total = total + 100 * keys.count(a)
    end
    assert.equal(2000 * 11, total)
  end)

  it("does not keep the keys of a weak table alive", function()
    local weak = setmetatable({}, { __mode = "k" })
    coroutine.wrap(function()
      weak[{}], weak[{}] = 1, 2
      visited(weak)
    end)()
    collectgarbage()
    collectgarbage()
    assert.is_nil(next(weak))
  end)
end)
