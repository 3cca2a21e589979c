-- Simulation state that belongs to no object: the clock, timers, the random stream, the camera.
-- Whatever is added here is hashed and rewound with the rest of the world.
local plain = require("retrace.core.schema.plain")
local tables = require("retrace.base.tables")

---@class retrace.StateTable
---@field name string
---@field values table
---@field defaults table
---@field outlives_scenes boolean
---@field is_timeless boolean a rewind leaves it as it is
---@field hashed? fun(values: any): any what the hash takes in place of the values

local state = {}

---@type table<string, retrace.StateTable>
state.tables = {}

---Its `values` are plain data, and stay the same table for good. Each new scene puts them back to the
---defaults, unless it `outlives_scenes`.
---@param name string
---@param defaults table
---@param options? {outlives_scenes: boolean?, is_timeless: boolean?, hashed: function?}
---@return retrace.StateTable
function state.new(name, defaults, options)
  return {
    name = name,
    values = plain.copy(defaults),
    defaults = defaults,
    outlives_scenes = options and options.outlives_scenes or false,
    is_timeless = options and options.is_timeless or false,
    hashed = options and options.hashed,
  }
end

---@param part retrace.StateTable
function state.add(part)
  assert(not state.tables[part.name], "added twice: " .. part.name)
  state.tables[part.name] = part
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
