-- A JSON file while it is being changed in place. An edit that cannot be made raises its reason.
local json = require("retrace.base.json")
local json_edit = require("retrace.base.json.edit")
local tables = require("retrace.base.tables")
local unsaved = require("retrace.scene.unsaved")
local writing = require("retrace.tools.editing.writing")

---@class retrace.Draft
---@field text string
local Draft = {}
Draft.__index = Draft

---@param text string
---@return retrace.Draft
function Draft.new(text)
  return setmetatable({ text = text }, Draft)
end

---@param path JsonPath
---@param ... string|integer
---@return JsonPath
function Draft.joined(path, ...)
  return tables.append(tables.copy(path), { ... })
end

local joined = Draft.joined

---@param path JsonPath
---@return any
function Draft:get(path)
  return json_edit.get(self.text, path)
end

---@private
function Draft:edit(operation, path, ...)
  local text, problem = operation(self.text, path, ...)
  if not text then
    error(problem, 0)
  end
  self.text = text
end

---@param path JsonPath
---@param value any
---@param before? string as for `json_edit.set`
function Draft:set(path, value, before)
  self:edit(json_edit.set, path, value, before)
end

---Inserts into a list, which is made if need be.
---@param path JsonPath
---@param value any
function Draft:insert(path, value)
  local list = { unpack(path, 1, #path - 1) }
  if path[#path] == 1 and not self:get(list) then
    self:set(list, json.array({}))
  end
  self:edit(json_edit.insert, path, value)
end

---@param path JsonPath
function Draft:remove(path)
  self:edit(json_edit.remove, path)
end

---@param path JsonPath
function Draft:remove_if_empty(path)
  local value = self:get(path)
  if type(value) == "table" and next(value) == nil then
    self:remove(path)
  end
end

---The path of an object's field or property. If that is to have a value, those that it excludes go.
---@private
---@param object JsonPath
---@param component string?
---@param field retrace.Field
---@param value any checked
---@return JsonPath
function Draft:make_room(object, component, field, value)
  local holder = component and joined(object, "components", component) or object
  local exclusive = unsaved.schema_of(component).exclusive or {}
  if tables.index_of(exclusive, field.name) and not rawequal(value, json.null) then
    for _, rival in ipairs(exclusive) do
      if rival ~= field.name then
        self:remove(joined(holder, rival))
      end
    end
  end
  return joined(holder, field.name)
end

---Writes an object's field or property, in the form that the file has for it.
---@param object JsonPath
---@param component string?
---@param field retrace.Field
---@param value any checked
function Draft:set_value(object, component, field, value)
  local path = self:make_room(object, component, field, value)
  self:set(path, writing.value(field, value, self:get(path)))
end

---Takes it out, so that the object inherits this value.
---@param object JsonPath
---@param component string?
---@param field retrace.Field
---@param value any checked
function Draft:unset_value(object, component, field, value)
  self:remove(self:make_room(object, component, field, value))
end

return Draft
