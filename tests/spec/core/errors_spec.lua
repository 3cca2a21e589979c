local rt, play = require("retrace"), require("retrace.testing")

-- The report of the error in a behaviour with this text. Its first line is line 1 of "faulty.lua".
local function report_of(text)
  local Faulty = rt.behaviour({})
  assert(loadstring("local rt, Faulty = ...; " .. text, "@faulty.lua"))(rt, Faulty)
  play.define("faulty", Faulty)
  play.load({ objects = { { components = { faulty = {} } } } })
  local ok, report = pcall(play.step, 3)
  assert.is_false(ok)
  return report
end

local function lines_in_traceback(report)
  local lines = {}
  for line in report:match("stack traceback:.*"):gmatch("faulty.lua:(%d+)") do
    lines[#lines + 1] = tonumber(line)
  end
  return lines
end

describe("an error in a coroutine", function()
  for how, run in pairs({
    ["self:run"] = "self:run(body)",
    ["coroutine.wrap"] = "coroutine.wrap(body)()",
    ["coroutine.resume"] = "assert(coroutine.resume(coroutine.create(body)))",
    ["one inside another"] = "self:run(function() coroutine.wrap(body)() end)",
  }) do
    for _, mistake in ipairs({ "local _ = missing.field", "error({})", "rt.spawn(5)" }) do
      it(("has its line and traceback, from %s: %s"):format(how, mistake), function()
        local report = report_of(([[local function inner()
            %s
          end
          local function body()
            inner()
          end
          function Faulty:update() %s end]]):format(mistake, run))
        assert.matches("faulty.lua:2: ", report:match("[^\n]*"))
        assert.same({ 2, 5, 7 }, { unpack(lines_in_traceback(report), 1, 3) })
      end)
    end
  end
end)

describe("endless recursion", function()
  for how, run in pairs({ ["a callback"] = "ping(1)", ["a coroutine"] = "self:run(ping)" }) do
    it("shows the calls that repeat and the one that began them, in " .. how, function()
      -- Frames of many sizes meet the end of the stack in different ways, compiled and not.
      for size = 0, 12 do
        local report = report_of(([[local ping, pong
          function ping(n) %s return 1 + pong(n) end
          function pong(n) return 1 + ping(n) end
          function Faulty:update()
            %s
          end]]):format(("local _ = n; "):rep(size), run))
        assert.matches("^faulty.lua:[23]: stack overflow", report)
        local lines = lines_in_traceback(report)
        assert.same({ 5, 5 }, { lines[1] + lines[2], lines[#lines] })
      end
    end)
  end

  it("shows them wherever in the stack the last frame ends", function()
    for padding = 0, 39 do
      local report = report_of(([[local ping, pong
        function ping(n) return 1 + pong(n) end
        function pong(n) return 1 + ping(n) end
        function Faulty:update() %s
          ping(1)
        end]]):format(("local _ = 1; "):rep(padding)))
      assert.matches("^faulty.lua:[23]: stack overflow", report)
    end
  end)

  it("can be caught by a script's own handler", function()
    for size = 0, 12 do
      local text = "local function f() %s return 1 + f() end; return f"
      local recurse = assert(loadstring(text:format(("local _ = 1; "):rep(size))))()
      local _, message = xpcall(recurse, function(thrown)
        return (debug.traceback(thrown))
      end)
      assert.matches("stack overflow", message)
    end
  end)
end)

describe("on_destroy", function()
  it("is told why", function()
    local Mortal, reasons = rt.behaviour({}), {}
    function Mortal:on_destroy(reason)
      reasons[self.object.name] = reason
    end
    play.define("mortal", Mortal)
    play.load({ objects = {} })
    for _, name in ipairs({ "shot", "stripped", "left" }) do
      rt.spawn({ name = name, components = { mortal = {} } })
    end
    rt.find("shot"):destroy()
    rt.find("stripped"):remove("mortal")
    rt.load_scene("hub")
    play.step()
    assert.same({ shot = "destroyed", stripped = "removed", left = "scene" }, reasons)
  end)
end)
