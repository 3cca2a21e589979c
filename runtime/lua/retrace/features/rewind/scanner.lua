-- Finds what scripts have changed in declared state, by comparing it with what it was.
local Columns = require("retrace.features.rewind.columns")
local Watched = require("retrace.features.rewind.watched")
local components = require("retrace.core.objects.components")
local dispatch = require("retrace.core.objects.dispatch")
local shared = require("retrace.core.sim.shared")
local state = require("retrace.core.sim.state")

---@class retrace.Scanner
---@field private log any the `RewindLog *`
---@field private watched retrace.Watched
---@field private columns table<retrace.Definition, retrace.Columns>
---@field private counters table<retrace.StateTable, table> the compared fields of those that have any
local Scanner = {}
Scanner.__index = Scanner

local NO_INSTANCES = { instances = {}, slots = {} }

---@param log any
---@return retrace.Scanner
function Scanner.new(log)
  return setmetatable({ log = log, watched = Watched.new(), columns = {}, counters = {} }, Scanner)
end

---Calls `visit` with each table that is state and that no behaviour holds.
---@param visit fun(context: any, root: table)
---@param context any
local function each_root(visit, context)
  for _, part in pairs(state.tables) do
    if part.compared then
      for _, other in pairs(select(2, part.compared(part.values))) do
        visit(context, other)
      end
    elseif not part.is_timeless then
      visit(context, part.values)
    end
  end
  for _, declared in pairs(shared.tables) do
    visit(context, declared.values)
  end
end

---Compares the few fields of a state table that tells the journal of its other changes by itself.
---@private
---@param part retrace.StateTable
---@param report retrace.ScanReport
function Scanner:scan_counters(part, report)
  local known = self.counters[part]
  self.counters[part] = known or {}
  for _, field in ipairs((part.compared(part.values))) do
    local value = part.values[field.name]
    if known and not rawequal(value, known[field.name]) then
      report.changed(part.values, field.name, known[field.name], true)
    end
    self.counters[part][field.name] = value
  end
end

---@private
---@param report retrace.ScanReport
function Scanner:sweep(report)
  local roots = {}
  each_root(table.insert, roots)
  for _, pool in ipairs(dispatch.pools()) do
    self.columns[pool.definition]:list_tables(roots)
  end
  self.watched:sweep(roots, report)
end

---Reports every difference from the last scan. The dispatcher's pools must be settled.
---@param report retrace.ScanReport
function Scanner:scan(report)
  local watched = self.watched
  watched:scan(report)
  for _, pool in ipairs(dispatch.pools()) do
    local definition = pool.definition
    self.columns[definition] = self.columns[definition] or Columns.new(definition)
    self.columns[definition]:scan(
      definition.during_rewind and NO_INSTANCES or pool,
      self.log,
      watched,
      report
    )
  end
  for _, part in pairs(state.tables) do
    if part.compared then
      self:scan_counters(part, report)
    end
  end
  each_root(Watched.add, watched)
  if watched:wants_sweep() then
    self:sweep(report)
  end
end

---A component's field as the last scan found it, or as it is now if that did not look.
---@param component retrace.Component
---@param name string
---@return any
function Scanner:last_seen(component, name)
  local columns = self.columns[components.definition_of(component)]
  if columns then
    return columns:last_seen(component, name)
  end
  return component[name]
end

---Says that a key has had this value all along, for a default that a script has just declared.
---@param holder table
---@param key any
function Scanner:take_for_granted(holder, key)
  self.watched:take_for_granted(holder, key, holder[key])
end

return Scanner
