-- Starts a large game, edits it in three ways, and prints the median delay of each.
local e2e = require("tests.e2e.support.harness")

local BEHAVIOURS, OBJECTS, EDITS = 100, 100000, 7

-- Prints the system's monotonic time whenever it is given a version that it has not seen.
local WITNESS = [[
  local ffi = require("ffi")
  ffi.cdef("int clock_gettime(int clock, long *time);")
  local time, seen = ffi.new("long[2]"), {}
  return function(version)
    if not seen[version] then
      seen[version] = true
      ffi.C.clock_gettime(1, time)
      print(("version %d at %.6f"):format(version, tonumber(time[0]) + tonumber(time[1]) * 1e-9))
    end
  end
]]

local SPAWNER = ([[
  local rt = require("retrace")
  local Spawner = rt.behaviour({})
  function Spawner:start()
    for index = 0, %d - 1 do
      rt.spawn({ components = { ["kind" .. index %% %d + 1] = {} } })
    end
  end
  return Spawner
]]):format(OBJECTS, BEHAVIOURS)

local function behaviour(version, state, speed)
  return ([[
    local rt = require("retrace")
    local tuning, witness = require("tuning"), require("witness")
    local VERSION = math.max(%d, tuning.version)
    local Kind = rt.behaviour({ properties = { speed = %d }, state = { travelled = 0, %s } })
    function Kind:update(dt)
      witness(VERSION)
      self.travelled = self.travelled + self.speed * dt
      self.object.x = self.travelled
    end
    return Kind
  ]]):format(version, speed or 10, state or "")
end

local project = e2e.project({
  ["assets/scenes/main.json"] = '{ "objects": [{ "components": { "spawner": {} } }] }',
  ["scripts/spawner.lua"] = SPAWNER,
  ["scripts/witness.lua"] = WITNESS,
  ["scripts/tuning.lua"] = "return { version = 0 }",
})
for kind = 1, BEHAVIOURS do
  project:write(("scripts/kind%d.lua"):format(kind), behaviour(0))
end

local game = project:start({ "run", "--headless" })
game:wait_for("version 0 ")

local version = 0

local function measure(figure, path, text_for)
  local delays = {}
  for edit = 1, EDITS do
    e2e.sleep(0.5)
    version = version + 1
    local saved = e2e.now()
    project:save(path, text_for(version))
    delays[edit] = game:wait_for_match("version " .. version .. " at (%S+)\n") - saved
  end
  table.sort(delays)
  print(figure .. "=" .. delays[math.ceil(EDITS / 2)] * 1000)
end

measure("method_edit_ms", "scripts/kind50.lua", behaviour)
measure("new_state_and_default_ms", "scripts/kind50.lua", function(number)
  return behaviour(number, "added" .. number .. " = 0", number)
end)
measure("module_that_all_require_ms", "scripts/tuning.lua", function(number)
  return ("return { version = %d }"):format(number)
end)
e2e.cleanup()
