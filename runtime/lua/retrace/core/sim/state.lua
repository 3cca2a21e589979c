-- The state protocol: how a feature says what its state is.
--
-- The simulation's state is the objects, their components' declared fields, shared state, and the
-- tables that features make here. core/holders.lua walks it for the hash, dumps, saves and --verify;
-- rewind and keyframes read the same lists. app/world.lua adds each feature's.
local plain = require("retrace.core.schema.plain")
local tables = require("retrace.base.tables")

---@class retrace.StateOptions
---@field outlives_scenes? boolean otherwise each new scene puts it back to its defaults
---@field is_timeless? boolean a rewind leaves it as it is
---@field compared? fun(values: any): table[], table for a part that tells `store.journal` of most of
---its changes: the fields (each `{name = key}`) and the tables that a rewind must still compare
---@field hashed? fun(values: any): any what counts as its state, in place of the values
---@field fields? table<string, any> declares, as for a behaviour, what a save may put in it; without
---that, a saved value must have the type of its default
---@field repair? fun(values: any) drops whatever a save has put deep in it that it cannot hold
---@field is_saved? boolean false for what a save must leave alone, or keeps in a form of its own

---Data that belongs to no object. It is hashed, rewound, saved and kept in keyframes.
---@class retrace.StateTable: retrace.StateOptions
---@field name string
---@field values table it stays the same table for good
---@field defaults table

---What a feature works out from the past, and so cannot make again from the state. Only keyframes
---keep it. Anything else of a feature's is a cache, or a mirror that its components' `apply` rebuilds.
---@class retrace.Memory
---@field modules? table[] whose fields and locals are kept, with the tables that those hold
---@field flat? table[] tables in those whose own contents are kept, but not what they refer to
---@field caches? table[] tables in those that are not kept, since they notice when they are stale
---@field save? fun(snapshot: any) writes its C side to a `Snapshot *`
---@field load? fun(snapshot: any) reads that back

local state = {}

---@type table<string, retrace.StateTable>
state.tables = {}

---@type retrace.Memory[]
state.memories = {}

---@param name string
---@param defaults table
---@param options? retrace.StateOptions
---@return retrace.StateTable
function state.new(name, defaults, options)
  local part = { name = name, values = plain.copy(defaults), defaults = defaults }
  return tables.copy(part, options)
end

---@param part retrace.StateTable
function state.add(part)
  assert(not state.tables[part.name], "added twice: " .. part.name)
  state.tables[part.name] = part
end

---@param memory retrace.Memory
function state.add_memory(memory)
  table.insert(state.memories, memory)
end

---@param everything boolean true for a new game, false for a new scene
function state.reset(everything)
  for _, part in next, state.tables do
    if everything or not part.outlives_scenes then
      tables.refill(part.values, plain.copy(part.defaults))
    end
  end
end

return state
