-- Finds, among the tables that one script leads to, the one that a save's name meant.
--
-- A step in a name may lead to another table by now: that to an entry of a list, to one of several
-- locals of one name, or to a table that is in several places. The save has the traits of what each
-- such step led to, and the name is followed from one to the next.
local Lookalikes = require("retrace.features.save.lookalikes")
local classes = require("retrace.project.classes")
local log = require("retrace.base.log")
local tables = require("retrace.base.tables")
local wording = require("retrace.base.wording")

---@class retrace.ScriptNames
---@field private by_name table<string, table>
---@field private nearest table<table, string> the name under which each table's contents are listed
---@field private entries table<table, table[]> of each list
---@field private all table[]
---@field private lookalikes table<table[], retrace.Lookalikes> for those of the above that were needed
---@field private found table<string, table|false> by the names of the steps that have been followed
local ScriptNames = {}
ScriptNames.__index = ScriptNames

---How many loose steps of a name are saved, and how many fields at its end are followed when a script
---no longer gives that name.
local MOST_STEPS = 8

local IN_ITS_PLACE = "the save has the entry %s, which its list no longer has. It is taken to have "
  .. "been renamed, and to be the one that is in its place"

---@param named retrace.NamedTable
---@return table? # what a save is to hold of the last step to it, if that is loose
local function loose_step(named)
  local own = classes.traits_of(named.value)
  local is_anywhere = own.is_aliased or named.has_namesakes
  local is_entry = type(named.key) == "number"
  if not (is_anywhere or is_entry) then
    return nil
  end
  local step = { name = named.name, id = own.id, marks = own.marks, text = own.text }
  if is_entry then
    step.rank, step.around = own.rank, own.around
  end
  if is_anywhere then
    step.anywhere, step.likeness, step.serial = true, own.likeness, own.serial
  end
  return step
end

---What a save is to hold beside a table's name.
---@param named retrace.NamedTable
---@param is_own fun(value: table): any whether a table is among those that it will be looked for in
---@return table[]? steps the loose ones, from the script on
function ScriptNames.loose_steps(named, is_own)
  local steps, on_the_way = {}, named
  while on_the_way and #steps < MOST_STEPS do
    local step = loose_step(on_the_way)
    if step and is_own(on_the_way.value) and named.name:sub(1, #step.name) == step.name then
      table.insert(steps, 1, step)
    end
    on_the_way = on_the_way.holder
  end
  return steps[1] and steps
end

---@param named retrace.NamedTable[] nearest first
---@return retrace.ScriptNames
function ScriptNames.new(named)
  local self = { by_name = {}, nearest = {}, entries = {}, all = {}, lookalikes = {}, found = {} }
  for _, each in ipairs(named) do
    self.by_name[each.name] = each.value
    if not self.nearest[each.value] then
      self.nearest[each.value] = each.name
      table.insert(self.all, each.value)
    end
    if type(each.key) == "number" then
      local list = each.holder.value
      self.by_name[each.holder.name] = self.by_name[each.holder.name] or list -- if it is another's
      self.entries[list] = self.entries[list] or {}
      table.insert(self.entries[list], each.value)
    end
  end
  return setmetatable(self, ScriptNames)
end

---What a table holds is listed under its nearest name alone, and an edit may have given it a nearer.
---@private
---@param name string
---@param steps_left integer
---@return table?
function ScriptNames:look_up(name, steps_left)
  local holder_name, key = name:match("^(.*)%.([^.]*)$")
  if self.by_name[name] or not holder_name or steps_left == 0 then
    return self.by_name[name]
  end
  local holder = self:look_up(holder_name, steps_left - 1)
  local item = holder
    and (key == "(metatable)" and debug.getmetatable(holder) or rawget(holder, key))
  return self.nearest[item] and item or nil
end

---@private
---@param candidates table[]
---@return retrace.Lookalikes
function ScriptNames:among(candidates)
  self.lookalikes[candidates] = self.lookalikes[candidates] or Lookalikes.new(candidates)
  return self.lookalikes[candidates]
end

---@private
---@param name string the step's, with those before it as they are now
---@param step table
---@return table?
function ScriptNames:follow(name, step)
  local found = self:look_up(name, MOST_STEPS)
  local list = step.rank and self:look_up(name:match("^(.*)[ .]%-?%d") or "", MOST_STEPS)
  local entries = self.entries[list] and self:among(self.entries[list])
  if entries then
    found = entries:in_list(step, found)
  end
  if step.anywhere then
    found = self:among(self.all):by_contents(step, found, "likeness") or found
  end
  if not found and entries then
    found = entries:in_its_place(step)
    if found then
      log.warn(IN_ITS_PLACE:format(wording.show(step.name)))
    end
  end
  return found
end

---@param name string
---@param steps any what `loose_steps` gave, or any other JSON
---@return table?
function ScriptNames:find(name, steps)
  local was, is = "", "" -- the start of the name, as it was saved and as it is now
  for _, step in ipairs(type(steps) == "table" and tables.is_list(steps) and steps or {}) do
    if type(step) ~= "table" or type(step.name) ~= "string" then
      return nil
    elseif self.found[step.name] == nil then
      self.found[step.name] = self:follow(is .. step.name:sub(#was + 1), step) or false
    end
    if not self.found[step.name] then
      return nil
    end
    was, is = step.name, self.nearest[self.found[step.name]]
  end
  return self:look_up(is .. name:sub(#was + 1), MOST_STEPS)
end

return ScriptNames
