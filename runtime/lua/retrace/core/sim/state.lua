-- Simulation state that belongs to no object: the clock, timers, the random stream, the camera.
-- Whatever is declared here is hashed and rewound with the rest of the world.
local plain = require("retrace.core.schema.plain")
local tables = require("retrace.base.tables")

---@class retrace.StateTable
---@field name string
---@field values table
---@field defaults table
---@field outlives_scenes boolean
---@field hashed? fun(values: any): any what the hash takes in place of the values

local state = {}

---@type table<string, retrace.StateTable>
state.tables = {}

---Returns a table of plain data, which stays the same table for good. Each new scene puts it back to
---the defaults, unless it `outlives_scenes`.
---@generic T: table
---@param name string
---@param defaults T
---@param options? {outlives_scenes: boolean?, hashed: function?}
---@return T
function state.declare(name, defaults, options)
  assert(not state.tables[name], "declared twice: " .. name)
  local values = plain.copy(defaults)
  state.tables[name] = {
    name = name,
    values = values,
    defaults = defaults,
    outlives_scenes = options and options.outlives_scenes or false,
    hashed = options and options.hashed,
  }
  return values
end

---@param everything boolean true for a new game, false for a new scene
function state.reset(everything)
  for _, declared in next, state.tables do
    if everything or not declared.outlives_scenes then
      tables.refill(declared.values, plain.copy(declared.defaults))
    end
  end
end

return state
