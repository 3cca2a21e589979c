-- Plays the input in the file that RECORDING names, and times each tick by the clock on the wall.
-- At the end it prints them all, as KIND_TICK=MILLISECONDS.
local events = require("retrace.app.replay.events")
local replay = require("retrace.app.replay")
local rt = require("retrace")
local tick = require("retrace.app.tick")
local timings = require("retrace.base.timings")

-- The input is read a line at a time, as a player's would come. With --replay, no save would be
-- written, and the collector would have the whole recording to go through.
local next_line = io.lines(assert(os.getenv("RECORDING")))
local line = rt.json.decode(next_line())

---@return boolean has_more
local function feed()
  while line and line.tick <= rt.tick() + 1 do
    events.each(line, replay.feed)
    local text = next_line()
    line = text and rt.json.decode(text)
  end
  return line ~= nil
end

local times, kinds = {}, {}

---Has a call of this function name the kind of its tick.
local function names_kind(module, name, kind)
  local original = module[name]
  module[name] = function(...)
    kinds[#times + 1] = kind
    return original(...)
  end
end

names_kind(rt.save, "write", "saving")
names_kind(rt.save, "set", "saving")
names_kind(rt.save, "load", "loading")

local run = tick.run

function tick.run(...)
  local has_more = feed()
  local began = timings.now()
  run(...)
  times[#times + 1] = 1000 * (timings.now() - began)
  if not has_more then
    for at, time in ipairs(times) do
      print(("%s_%d=%f"):format(kinds[at] or "playing", at, time))
    end
    print("score=" .. require("delve.run").score())
    rt.quit()
  end
end

return rt.behaviour({})
