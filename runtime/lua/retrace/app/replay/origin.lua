-- What a scene began with, from which it can begin again: shared state, the input, and every script's
-- tables, locals and globals.
local clock = require("retrace.core.sim.clock")
local guard = require("retrace.base.guard")
local heap = require("retrace.core.heap")
local input = require("retrace.core.input")
local modules = require("retrace.project.modules")
local native = require("retrace.base.native")
local random = require("retrace.core.sim.random")
local shared = require("retrace.core.sim.shared")
local state = require("retrace.core.sim.state")
local tables = require("retrace.base.tables")

---@class retrace.Origin
---@field scene retrace.Document
---@field tick integer
---@field is_first boolean whether the game began with this scene
---@field image retrace.HeapImage
---@field modules table<string, retrace.Module> the scripts that were loaded, by file
---@field shared table<string, table> the keys that were not at their defaults
---@field input any a copy of the `Input`

---Whether the code is the game's, as what a script gives to `load` is and a spec is not.
---@param chunk string
---@return boolean
local function is_script(chunk)
  local file = chunk:match("^@(.*)")
  return not file or guard.sources[file] ~= nil or file:find("^assets/") ~= nil
end

---@return retrace.HeapImage
local function capture_heap()
  local deep = tables.append({ _G, random.timeless, random.loading, input.state }, shared.holders())
  for _, part in pairs(state.tables) do
    deep[#deep + 1] = part.outlives_scenes and part.values or nil
  end
  for _, module in pairs(modules.loaded) do
    table.insert(deep, module.value)
  end
  return heap.capture({ flat = { modules.loaded }, deep = deep, follows = is_script })
end

---Call it in an empty world.
---@param scene retrace.Document
---@param is_first boolean
---@return retrace.Origin
return function(scene, is_first)
  return {
    scene = scene,
    tick = clock.tick,
    is_first = is_first,
    image = capture_heap(),
    modules = tables.copy(modules.loaded),
    shared = shared.changes(),
    input = native.new("Input", input.state),
  }
end
