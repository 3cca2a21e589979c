-- Runs a line of Lua from the console or from `retrace eval`, between ticks and under the watchdog.
local guard = require("retrace.base.guard")
local hooks = require("retrace.base.hooks")
local json = require("retrace.base.json")
local plain = require("retrace.core.schema.plain")
local rt = require("retrace")
local snapshot = require("retrace.core.snapshot")

---@class retrace.Evaluation
---@field json? string the result; several results make a list
---@field problem? string
---@field printed string[]

local evaluate = {}

---Variables that one line sets are there for the next, and never for scripts.
---@type table<string, any>
evaluate.scope = setmetatable({ rt = rt }, { __index = _G })

-- A component is shown by its fields, as `retrace get` shows it.
local function value_to_json(value)
  local metatable = type(value) == "table" and getmetatable(value)
  local definition = type(metatable) == "table" and rawget(metatable, "definition")
  return definition and snapshot.fields(definition, value) or plain.to_json(value)
end

local function to_json(...)
  local results = { ... }
  for at = 1, math.max(1, select("#", ...)) do
    results[at] = value_to_json(results[at])
  end
  return json.encode(#results > 1 and results or results[1])
end

local function run(chunk)
  return to_json(chunk())
end

---@param code string an expression, or statements
---@return retrace.Evaluation
function evaluate.run(code)
  local result = { printed = {} }
  local chunk, problem = load("return " .. code, "=eval", "t", evaluate.scope)
  if not chunk then
    chunk, problem = load(code, "=eval", "t", evaluate.scope)
  end
  if not chunk then
    result.problem = problem
    return result
  end
  function evaluate.scope.print(...)
    local words = { ... }
    for at = 1, select("#", ...) do
      words[at] = tostring(words[at])
    end
    table.insert(result.printed, table.concat(words, "\t"))
  end
  hooks.emit("evaluated")
  local ok, outcome = guard.try(0, run, chunk)
  evaluate.scope.print = nil
  if ok then
    result.json = outcome
  else
    -- An expression is a tail call, so its error can seem to come from this file.
    result.problem = outcome.message:gsub("^retrace/tools/editing/[^:]*:%d+: ", "eval:1: ")
  end
  return result
end

return evaluate
