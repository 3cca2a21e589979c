-- Changes one object of a Tiled map in the file's own text, TMX or JSON, and no other byte.
-- An edit that cannot be made raises its reason.
local Draft = require("retrace.tools.editing.draft")
local json = require("retrace.base.json")

---@class retrace.TiledProperty
---@field name string
---@field type "string"|"int"|"float"|"bool"|"object"
---@field value string|number|boolean

---@class retrace.XmlTag
---@field name string with a slash in front, for a closing tag
---@field from integer
---@field to integer
---@field text string
---@field is_empty boolean it closes itself

local tiled_text = {}

local NOT_FOUND = "the map has no object with its id; save the map in Tiled, which gives each one"
local SHARED_ID =
  "several objects of the map have its id; in Tiled, cut all but one and paste them back"
local ESCAPES =
  { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;", ["'"] = "&apos;" }
local SKIPPED = { ["<!--"] = "-->", ["<![C"] = "]]>" }

---@param value any
---@return string
local function escape(value)
  local text = type(value) == "number" and json.encode(value) or tostring(value)
  return (
    text:gsub("[&<>\"'\t\r\n]", function(character)
      return ESCAPES[character] or ("&#%d;"):format(character:byte())
    end)
  )
end

---@param text string
---@param at integer
---@return retrace.XmlTag? tag the first at or after this byte
local function next_tag(text, at)
  local from = text:find("<", at, true)
  while from and SKIPPED[text:sub(from, from + 3)] do
    local after = text:find(SKIPPED[text:sub(from, from + 3)], from, true) or #text
    from = text:find("<", after + 1, true)
  end
  local to = from and text:find("[\"'>]", from)
  while to and text:sub(to, to) ~= ">" do
    local quote = text:find(text:sub(to, to), to + 1, true) or #text
    to = text:find("[\"'>]", quote + 1)
  end
  if not (from and to) then
    return nil
  end
  local whole = text:sub(from, to)
  local name, is_empty = whole:match("^<(/?[^%s/>]*)"), whole:sub(-2) == "/>"
  return { name = name, from = from, to = to, text = whole, is_empty = is_empty }
end

---@param tag string
---@param name string
---@return string? value
---@return integer from the value's first byte
---@return integer after the byte that follows it
local function attribute(tag, name)
  for key, _, from, value, after in tag:gmatch("([%w_]+)%s*=%s*([\"'])()(.-)()%2") do
    if key == name then
      return value, from, after
    end
  end
  return nil, 0, 0
end

---The tag with an attribute set. A new one goes before `before`, or else at the end.
---@param tag string
---@param name string
---@param value any
---@param before? string
---@return string
local function with_attribute(tag, name, value, before)
  local old, from, after = attribute(tag, name)
  if old then
    return tag:sub(1, from - 1) .. escape(value) .. tag:sub(after)
  end
  local at = before and tag:find("%s" .. before .. "%s*=") or assert(tag:find("%s*/?>$"))
  return ('%s %s="%s"%s'):format(tag:sub(1, at - 1), name, escape(value), tag:sub(at))
end

---The tags directly inside an element, each with the `last` byte of its own element.
---@param text string
---@param parent retrace.XmlTag
---@return (retrace.XmlTag|{last: integer})[]
local function children_of(text, parent)
  local children, depth, tag = {}, parent.is_empty and 0 or 1, parent
  while depth > 0 do
    tag = next_tag(text, tag.to + 1) or error("the map is cut short", 0)
    local closes = tag.name:sub(1, 1) == "/"
    if depth == 1 and not closes then
      table.insert(children, tag)
    end
    depth = depth + (closes and -1 or tag.is_empty and 0 or 1)
    if depth == 1 then
      children[#children].last = tag.to
    end
  end
  return children
end

---Which of several objects with one id the game has depends on their order of drawing.
---@generic T
---@param found T[]
---@return T
local function only_one(found)
  if #found ~= 1 then
    error(found[1] and SHARED_ID or NOT_FOUND, 0)
  end
  return found[1]
end

---A tileset's tiles have objects too, with ids of their own.
---@param text string
---@param id string
---@return retrace.XmlTag
local function find_object(text, id)
  local found, tag, is_in_tileset = {}, next_tag(text, 1), false
  while tag do
    if tag.name == "tileset" or tag.name == "/tileset" then
      is_in_tileset = tag.name == "tileset" and not tag.is_empty
    elseif tag.name == "object" and not is_in_tileset and attribute(tag.text, "id") == id then
      table.insert(found, tag)
    end
    tag = next_tag(text, tag.to + 1)
  end
  return only_one(found)
end

---The line end and indentation before a tag; nothing if it is not first on its line.
---@param text string
---@param tag retrace.XmlTag
---@return string
local function margin_of(text, tag)
  return text:sub(math.max(1, tag.from - 200), tag.from - 1):match("\r?\n[ \t]*$") or ""
end

local function splice(text, from, to, new)
  return text:sub(1, from - 1) .. new .. text:sub(to + 1)
end

---@param old_type string? as the file has it
---@param property retrace.TiledProperty
---@return boolean
local function can_hold(old_type, property)
  return (old_type or "string") == property.type or (old_type == "float" and property.type == "int")
end

---@param tag string
---@param property retrace.TiledProperty
---@return string
local function property_tag(tag, property)
  if not can_hold(attribute(tag, "type"), property) then
    tag = with_attribute(tag, "type", property.type, "value")
  end
  return with_attribute(tag, "value", property.value)
end

---@param text string
---@param object retrace.XmlTag
---@param property retrace.TiledProperty
---@return string
local function set_in_xml(text, object, property)
  local outer = margin_of(text, object)
  local step = outer ~= "" and (text:match("\n([ \t]+)<") or " ") or ""
  local new = property_tag(('<property name="%s"/>'):format(escape(property.name)), property)
  local block = ("<properties>%s%s%s</properties>"):format(
    outer .. step .. step,
    new,
    outer .. step
  )
  if object.is_empty then
    local closed = (">%s%s%s</object>"):format(outer .. step, block, outer)
    return splice(text, object.from + object.text:find("%s*/>$") - 1, object.to, closed)
  end
  for _, list in ipairs(children_of(text, object)) do
    local items = list.name == "properties" and children_of(text, list)
    for _, item in ipairs(items or {}) do
      if attribute(item.text, "name") == escape(property.name) then
        local emptied = item.is_empty and item.text or item.text:sub(1, -2) .. "/>"
        return splice(text, item.from, item.last, property_tag(emptied, property))
      end
    end
    if items and items[1] then
      local last = items[#items]
      return splice(text, last.last + 1, last.last, margin_of(text, last) .. new)
    elseif items then
      return splice(text, list.from, list.last, block)
    end
  end
  return splice(text, object.to + 1, object.to, outer .. step .. block)
end

---The map's reader passes over a list, or an item, of the wrong type. So here each counts as empty.
---@param value any
---@return table
local function as_table(value)
  return type(value) == "table" and value or {}
end

---@param holder table a map or a layer
---@param path JsonPath
---@param id string
---@param found JsonPath[] gains the objects with the id
---@return JsonPath[] found
local function find_in_json(holder, path, id, found)
  for at, object in ipairs(as_table(holder.objects)) do
    if tostring(as_table(object).id) == id then
      table.insert(found, Draft.joined(path, "objects", at))
    end
  end
  for at, layer in ipairs(as_table(holder.layers)) do
    find_in_json(as_table(layer), Draft.joined(path, "layers", at), id, found)
  end
  return found
end

---@param text string
---@param id string
---@return retrace.Draft? draft nil if the map is not JSON
---@return JsonPath object
local function open_json(text, id)
  local draft = Draft.new(text)
  local map = draft:get({})
  if type(map) ~= "table" then
    return nil, {}
  end
  return draft, only_one(find_in_json(map, {}, id, {}))
end

---@param draft retrace.Draft
---@param list JsonPath
---@param property retrace.TiledProperty
local function set_in_json(draft, list, property)
  local items = as_table(draft:get(list))
  if next(items) and not items[1] then -- Tiled 1.1 and earlier
    return draft:set(Draft.joined(list, property.name), property.value)
  end
  for at, item in ipairs(items) do
    if as_table(item).name == property.name then
      if not can_hold(item.type, property) then
        draft:set(Draft.joined(list, at, "type"), property.type)
      end
      return draft:set(Draft.joined(list, at, "value"), property.value)
    end
  end
  draft:insert(Draft.joined(list, #items + 1), json.ordered(property, { "name", "type", "value" }))
end

---Gives an object a custom property, or changes the one that it has.
---@param text string
---@param id string
---@param property retrace.TiledProperty
---@return string
function tiled_text.set_property(text, id, property)
  local draft, object = open_json(text, id)
  if not draft then
    return set_in_xml(text, find_object(text, id), property)
  end
  set_in_json(draft, Draft.joined(object, "properties"), property)
  return draft:text()
end

---Adds to an object's x and y.
---@param text string
---@param id string
---@param shift {x: number, y: number}
---@return string
function tiled_text.move(text, id, shift)
  local draft, path = open_json(text, id)
  for axis, distance in pairs(shift) do
    local function moved(old)
      return tonumber(("%.4f"):format((tonumber(old) or 0) + distance))
    end
    if distance ~= 0 and draft then
      draft:set(Draft.joined(path, axis), moved(draft:get(path)[axis]))
    elseif distance ~= 0 then
      local tag = find_object(text, id)
      local new = with_attribute(tag.text, axis, moved((attribute(tag.text, axis))))
      text = splice(text, tag.from, tag.to, new)
    end
  end
  return draft and draft:text() or text
end

return tiled_text
