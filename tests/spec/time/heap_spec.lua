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

describe("a tracker of the heap", function()
  it("puts back any of its images, in any order, between changes", function()
    for seed = 1, 30 do
      math.randomseed(seed)
      local root, tracker, images = {}, heap.tracker(), {}
      for _ = 1, 60 do
        for _ = 1, math.random(0, 8) do
          change_at_random(root)
        end
        if images[1] and math.random(3) == 1 then
          local taken = images[math.random(#images)]
          tracker:restore(taken.image)
          assert.equal(taken.text, describe_all(root), "seed " .. seed)
        else
          images[#images + 1] =
            { image = tracker:capture({ deep = { root } }), text = describe_all(root) }
        end
      end
    end
  end)

  it("lets go of what has gone out of reach", function()
    local root, tracker = {}, heap.tracker()
    for _ = 1, 100 do
      root.latest = { {}, {} }
      assert.is_true(#tracker:capture({ deep = { root } }).copies <= 12)
    end
  end)

  it("tells of a waiting coroutine only while it is in reach", function()
    local root, tracker = { {}, {}, {} }, heap.tracker()
    local function has_coroutine()
      return tracker:capture({ deep = { root } }).has_coroutine
    end
    assert.is_false(has_coroutine())
    root[1].waiting = coroutine.create(print)
    assert.same({ true, true }, { has_coroutine(), has_coroutine() })
    root[1] = nil
    assert.is_false(has_coroutine())
  end)
end)
