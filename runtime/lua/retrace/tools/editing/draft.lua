-- A JSON file while it is being changed in place. An edit that cannot be made raises its reason.
local LongList = require("retrace.base.json.long_list")
local json = require("retrace.base.json")
local json_edit = require("retrace.base.json.edit")
local tables = require("retrace.base.tables")
local unsaved = require("retrace.scene.unsaved")
local writing = require("retrace.tools.editing.writing")

---@class retrace.Draft
---@field private bytes string out of date while there is a `list`
---@field private list? JsonLongList the array that is being worked in
local Draft = {}
Draft.__index = Draft

---@param text string
---@return retrace.Draft
function Draft.new(text)
  return setmetatable({ bytes = text }, Draft)
end

---@param path JsonPath
---@param ... string|integer
---@return JsonPath
function Draft.joined(path, ...)
  return tables.append(tables.copy(path), { ... })
end

local joined = Draft.joined

---The whole file as it is now.
---@return string
function Draft:text()
  if self.list then
    local bytes, problem = self.list:bytes()
    self.bytes, self.list = bytes or error(problem, 0), nil
  end
  return self.bytes
end

---A small part of the file that has all that a path needs, if there is one.
---@private
---@param path JsonPath
---@return JsonWindow?
function Draft:window(path)
  local window = self.list and self.list:window(path)
  if not window then
    self.list = LongList.open(self:text(), path)
    window = self.list and self.list:window(path)
  end
  return window
end

---@private
---@param path JsonPath
---@param reader fun(bytes: string, path: JsonPath): any
---@return any
function Draft:read(path, reader)
  local window = self:window(path)
  if window then
    return reader(window.text, window.path)
  end
  return reader(self:text(), path)
end

---@param path JsonPath
---@return any
function Draft:get(path)
  return self:read(path, json_edit.get)
end

---A value with its comments and layout, to be inserted somewhere else.
---@param path JsonPath
---@return any
function Draft:excerpt(path)
  return self:read(path, json_edit.excerpt)
end

---@private
---@param path JsonPath
---@param operation fun(bytes: string, path: JsonPath, style: JsonStyle?): string?, string?
function Draft:edit(path, operation)
  local window = self:window(path)
  local edited = window and operation(window.text, window.path, self.list.style)
  if window and edited then
    self.list:replace(window, edited)
    return
  end
  -- One that failed in its window fails again here, and names its place in the whole file.
  local bytes, problem = operation(self:text(), path)
  self.bytes = bytes or error(problem, 0)
end

---@param path JsonPath
---@param value any
---@param before? string as for `json_edit.set`
function Draft:set(path, value, before)
  self:edit(path, function(bytes, at, style)
    return json_edit.set(bytes, at, value, before, style)
  end)
end

---Inserts into a list, which is made if need be.
---@param path JsonPath
---@param value any
function Draft:insert(path, value)
  local list = { unpack(path, 1, #path - 1) }
  if path[#path] == 1 and not self:get(list) then
    self:set(list, json.array({}))
  end
  self:edit(path, function(bytes, at, style)
    return json_edit.insert(bytes, at, value, style)
  end)
end

---@param path JsonPath
function Draft:remove(path)
  self:edit(path, json_edit.remove)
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
