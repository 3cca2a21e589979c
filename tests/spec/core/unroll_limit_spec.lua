local language = require("retrace.base.language")
local rt, play = require("retrace"), require("retrace.testing")

local EVERYDAY_LOOP = [[
  local sum = 0
  local function visit(record, key, usual)
    if record[key] ~= usual then sum = sum + 1 end
  end
  local record = { a = 1 }
  for _ = 1, 2000 do
    visit(record, "a", 1)
]] .. ('visit(record, "a", 2) visit(record, "b", 1) '):rep(7) .. "end return sum"

-- Runs the work, and returns the most instructions that were recorded for any one side trace.
local function longest_side_trace(work)
  local attach, watcher, count, longest = jit.attach, nil, 0, 0
  local function counting(...)
    count = count + 1
    longest = count > longest and count or longest -- busted's globals are compiled code
    watcher(...)
  end
  local function attach_counting(handler, event)
    watcher, count = handler, 0
    attach(counting, event)
  end
  rawset(jit, "attach", attach_counting)
  work()
  rawset(jit, "attach", attach)
  return longest
end

local function is_watching()
  return debug.getregistry()._VMEVENTS ~= nil
end

local function let_stacks_shrink()
  language.take_failure() -- which keeps the last coroutine that failed
  collectgarbage()
  collectgarbage()
  play.load({ objects = {} })
  play.step()
end

describe("the watch on side traces", function()
  before_each(let_stacks_shrink)

  local function recurse(depth)
    return depth > 0 and 1 + recurse(depth - 1) or 0
  end

  it("is dropped before a stack can overflow, and taken up again afterwards", function()
    assert.equal(1000, recurse(1000))
    assert.is_true(is_watching())
    local was_watching
    xpcall(recurse, function()
      was_watching = is_watching()
    end, math.huge)
    assert.is_false(was_watching)
    let_stacks_shrink()
    assert.is_true(is_watching())
  end)

  it("stays dropped while a coroutine with a full stack is kept", function()
    local thread = coroutine.create(recurse)
    assert.is_false(coroutine.resume(thread, math.huge))
    let_stacks_shrink()
    assert.is_false(is_watching())
    assert.equal("dead", coroutine.status(thread))
  end)
end)

describe("a side trace", function()
  before_each(let_stacks_shrink)

  it("does not follow a long loop that its function returns to", function()
    local longest = longest_side_trace(function()
      -- Which part grows hot first is partly chance, so it runs several times afresh.
      for _ = 1, 10 do
        assert.equal(2000 * 14, assert(loadstring(EVERYDAY_LOOP))())
      end
    end)
    assert.is_true(longest > 1000, longest)
    assert.is_true(longest < 3000, longest)
  end)

  it("still has room for many vec operations", function()
    local function far(v)
      return ((v + v - v) * 2 - v) / 2 + v - v + v - v + v - v + v - v + v - v + v - v + v - v + v
    end
    local function run()
      local sum = 0
      for at = 1, 20000 do
        sum = sum + (at > 1000 and far(rt.vec(at, 0)).x or 0)
      end
      return sum
    end
    run()
    collectgarbage("stop")
    local before = collectgarbage("count")
    run()
    local grown = collectgarbage("count") - before
    collectgarbage("restart")
    assert.is_true(grown < 200, grown)
  end)
end)
