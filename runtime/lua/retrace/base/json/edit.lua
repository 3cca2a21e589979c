-- Changes one value in a JSON file by patching its bytes. Everything else stays as it was written:
-- order, spacing, comments, line ends and encoding. New text copies the layout around it.
local ffi = require("ffi")
local fitted = require("retrace.base.json.fitted")
local json = require("retrace.base.json")
local json_document = require("retrace.base.json.document")
local layout = require("retrace.base.json.layout")
local native = require("retrace.base.native")

native.include("formats/json.h")
local C = native.C

---@class JsonEdit
---@field document any
---@field text string
---@field style JsonStyle
---@field patches {from: integer, to: integer, text: string}[] in the text's order

local json_edit = {}

local INLINE_WIDTH = 80

-- The metatable of a value that is to be written just as it was: {text, indent}.
local Excerpt = {}

-- And of one that is to take as few lines as it can: {value}.
local Fitted = {}

---@param excerpt {text: string, indent: string}
---@param indent string
---@return string
local function reindented(excerpt, indent)
  return (excerpt.text:gsub("\n" .. excerpt.indent, "\n" .. indent))
end

---@param edit JsonEdit
---@param from integer
---@param to integer
---@param text string
local function patch(edit, from, to, text)
  table.insert(edit.patches, { from = from, to = to, text = text })
end

---@param container any
---@return any[]
local function items_of(container)
  local items, item = {}, container + 1
  for index = 1, container.size do
    items[index], item = item, item + item.extent
  end
  return items
end

---@param object any
---@param key string?
---@return integer?
local function index_of(object, key)
  for index, item in ipairs(key and object.type == C.JSON_OBJECT and items_of(object) or {}) do
    if ffi.string(item.key, item.key_size) == key then
      return index
    end
  end
  return nil
end

---Whether a written value is an object or array with its items on lines of their own.
---@param edit JsonEdit
---@param value any
---@return boolean
local function is_expanded(edit, value)
  return value.extent > 1 and layout.break_before(edit.text, value[1].key_start) ~= nil
end

---@param edit JsonEdit
---@param value any
---@param indent string? of the line that the value starts on; nil keeps it to that line
---@param expand boolean? whether to use several lines even for a short value
---@return string
local function render(edit, value, indent, expand)
  if getmetatable(value) == Excerpt then
    return reindented(value, indent or value.indent)
  end
  local ascii = edit.style.ascii
  if getmetatable(value) == Fitted and indent and not edit.style.compact then
    local style = { indent = edit.style.indent, line_end = edit.style.line_end, ascii = ascii }
    return fitted(value.value, style, indent)
  elseif getmetatable(value) == Fitted then
    value = value.value
  end
  local line = json.encode(value, { spaced = not edit.style.compact, ascii = ascii })
  if not indent or edit.style.compact or (#line <= INLINE_WIDTH and not expand) then
    return line
  end
  local lines = json.encode(value, { indent = edit.style.indent, ascii = ascii })
  return (lines:gsub("\n", edit.style.line_end .. indent))
end

---@param edit JsonEdit
---@param step string|integer
---@return string
local function render_key(edit, step)
  return type(step) == "string" and render(edit, step) .. (edit.style.compact and ":" or ": ") or ""
end

---Rewrites only the parts of a value that differ, so `[1.50, 2]` keeps its spelling.
---@param edit JsonEdit
---@param old any
---@param value any
local function replace(edit, old, value)
  if old.type == C.JSON_ARRAY and json.is_array(value) and #value == old.size then
    for index, item in ipairs(items_of(old)) do
      replace(edit, item, value[index])
    end
  elseif
    json.encode((json.decode(edit.text:sub(old.start + 1, old["end"])))) ~= json.encode(value)
  then
    local indent = layout.indent_at(edit.text, old.start)
    patch(edit, old.start, old["end"], render(edit, value, indent, is_expanded(edit, old)))
  end
end

---@param edit JsonEdit
---@param container any
---@param step string|integer
---@param value any
local function add_only(edit, container, step, value)
  local text, key = edit.text, render_key(edit, step)
  local inside, closer = container.start + 1, container["end"] - 1
  local line = key .. render(edit, value)
  local outer = layout.indent_at(text, container.start)
  local inner = outer .. edit.style.indent
  local own_line = edit.style.line_end .. inner .. key .. render(edit, value, inner)
  local last_break = layout.break_before(text, closer)
  if last_break then
    patch(edit, last_break, last_break, own_line)
  elseif layout.spaces_after(text, inside) < closer then
    patch(edit, inside, inside, line)
  elseif #line > INLINE_WIDTH and not edit.style.compact then
    patch(edit, inside, closer, own_line .. edit.style.line_end .. outer)
  else
    local padding = key ~= "" and not edit.style.compact and " " or ""
    patch(edit, inside, closer, padding .. line .. padding)
  end
end

---Adds an item so that it becomes the container's item number `index`.
---@param edit JsonEdit
---@param container any
---@param index integer
---@param step string|integer its key, in an object
---@param value any
local function add(edit, container, index, step, value)
  if container.size == 0 then
    return add_only(edit, container, step, value)
  end
  local text, items, key = edit.text, items_of(container), render_key(edit, step)
  local previous = items[index - 1]
  local model = previous or items[1]
  if not layout.break_before(text, model.key_start) then
    local comma, item = edit.style.compact and "," or ", ", key .. render(edit, value)
    local at = previous and previous["end"] or model.key_start
    return patch(edit, at, at, previous and comma .. item or item .. comma)
  end
  local indent = layout.indent_at(text, model.key_start)
  local item = key .. render(edit, value, indent, is_expanded(edit, model))
  local separator = container.start
  if previous then
    separator = layout.comma_after(text, previous["end"])
  end
  if not separator then
    patch(edit, previous["end"], previous["end"], ",")
  end
  local at = layout.after_remarks(text, separator and separator + 1 or previous["end"])
  patch(edit, at, at, edit.style.line_end .. indent .. item .. (separator and "," or ""))
end

---Widens the span of a removed item over the blanks that would be left useless.
---@param text string
---@param from integer
---@param to integer
---@param gap_start integer the end of what comes before the item
---@param is_last boolean
---@return integer from
---@return integer to
local function with_blanks(text, from, to, gap_start, is_last)
  local line_break, ends_line = layout.break_before(text, from), layout.ends_line(text, to)
  -- Joining the rest of this line to the one above would comment it out, if that ends in //.
  local can_join = is_last and not text:sub(gap_start + 1, from):find("/", 1, true)
  if line_break and (ends_line or can_join) then
    return line_break, to
  elseif not line_break and (is_last or ends_line) then
    return layout.spaces_before(text, from), to
  end
  return from, layout.spaces_after(text, to)
end

---@param edit JsonEdit
---@param container any
---@param item any
local function remove(edit, container, item)
  local text, previous = edit.text, nil
  for _, other in ipairs(items_of(container)) do
    previous = other < item and other or previous
  end
  local gap_start = previous and previous["end"] or container.start + 1
  local comma = layout.comma_after(text, item["end"])
  local around = text:sub(gap_start + 1, item.key_start)
  if
    container.size == 1 and not (around .. text:sub(item["end"] + 1, container["end"])):find("/")
  then
    return patch(edit, container.start + 1, container["end"] - 1, "")
  end
  if previous and not comma then
    local earlier = assert(layout.comma_after(text, gap_start))
    patch(edit, earlier, earlier + 1, "")
  end
  local comma_adjoins = comma == layout.spaces_after(text, item["end"])
  local is_last = item + item.extent == container + container.extent
  local item_end = comma_adjoins and comma + 1 or item["end"]
  local from, to = with_blanks(text, item.key_start, item_end, gap_start, is_last)
  patch(edit, from, to, "")
  if comma and not comma_adjoins then
    patch(edit, comma, comma + 1, "")
  end
end

---The patched text, in the file's encoding.
---@param edit JsonEdit
---@return string? bytes
---@return string? message
local function finish(edit)
  local pieces, kept = {}, 0
  for _, change in ipairs(edit.patches) do
    table.insert(pieces, edit.text:sub(kept + 1, change.from))
    table.insert(pieces, change.text)
    kept = change.to
  end
  local text = table.concat(pieces) .. edit.text:sub(kept + 1)
  return json_document.encode(text, edit.document.encoding)
end

---@param bytes string
---@param style JsonStyle?
---@param plan fun(edit: JsonEdit): string? makes the patches, or says why it cannot
---@return string? bytes
---@return string? message
local function edit_with(bytes, style, plan)
  local document, message, line, column = json_document.parse(bytes)
  if not document then
    return nil, ("line %d, column %d: %s"):format(line, column, message)
  end
  local text = ffi.string(document.text.data, document.text.size)
  style = style or json_document.style(document, text)
  local edit = { document = document, text = text, style = style, patches = {} }
  local result
  message = plan(edit)
  if not message then
    result, message = finish(edit)
  end
  json_document.free(document)
  return result, message
end

---@param path JsonPath
---@param steps integer
---@return string
local function no_place(path, steps)
  return ("the file has no place for %s"):format(table.concat(path, ".", 1, steps))
end

---Replaces the value at a path, or adds it, with any objects that are missing on the way there.
---An index one past an array's end appends.
---@param bytes string the whole file
---@param path JsonPath
---@param value any
---@param before? string the member that a new one goes before, rather than last, if it is there
---@param style? JsonStyle that of the whole file, if the bytes are only a part of one
---@return string? bytes the new file, or nil
---@return string? message
function json_edit.set(bytes, path, value, before, style)
  return edit_with(bytes, style, function(edit)
    local found, steps = json_document.follow(edit.document, path)
    if steps == #path then
      return replace(edit, found, value)
    end
    local step = path[steps + 1]
    local fits = found.type == C.JSON_OBJECT and type(step) == "string"
      or found.type == C.JSON_ARRAY and step == found.size + 1
    if not fits then
      return no_place(path, steps + 1)
    end
    for level = #path, steps + 2, -1 do
      if type(path[level]) ~= "string" and path[level] ~= 1 then
        return no_place(path, level)
      end
      value = { [path[level]] = value }
    end
    return add(edit, found, index_of(found, before) or found.size + 1, step, value)
  end)
end

---Inserts into an array, at the index that ends the path. Later items move up.
---@param bytes string
---@param path JsonPath
---@param value any
---@param style? JsonStyle as for `set`
---@return string? bytes
---@return string? message
function json_edit.insert(bytes, path, value, style)
  return edit_with(bytes, style, function(edit)
    local array, steps = json_document.follow(edit.document, { unpack(path, 1, #path - 1) })
    local index = path[#path]
    local is_array = steps == #path - 1 and array.type == C.JSON_ARRAY
    if not is_array or type(index) ~= "number" or index < 1 or index > array.size + 1 then
      return no_place(path, #path)
    end
    return add(edit, array, index, index, value)
  end)
end

---The value at a path with its comments and layout, to be inserted somewhere else.
---@param bytes string
---@param path JsonPath
---@return any
function json_edit.excerpt(bytes, path)
  local document = assert(json_document.parse(bytes))
  local text, value =
    ffi.string(document.text.data, document.text.size), json_document.follow(document, path)
  local excerpt = { text = text:sub(value.start + 1, value["end"]) }
  excerpt.indent = layout.indent_at(text, value.start)
  json_document.free(document)
  return setmetatable(excerpt, Excerpt)
end

---Marks a value that is to be inserted, so that each part of it that fits on a line has just one.
---@param value any
---@return any
function json_edit.fitted(value)
  return setmetatable({ value = value }, Fitted)
end

---The value at a path, without decoding the rest of the file.
---@param bytes string
---@param path JsonPath
---@return any value nil if the path leads nowhere, or the file is not JSON
function json_edit.get(bytes, path)
  local document = json_document.parse(bytes)
  if not document then
    return nil
  end
  local value, steps = json_document.follow(document, path)
  local text = steps == #path
    and ffi.string(document.text.data + value.start, value["end"] - value.start)
  json_document.free(document)
  if text then
    return (json.decode(text))
  end
  return nil
end

---Removes a member or an item. Comments beside it stay. A path that leads nowhere changes nothing.
---@param bytes string
---@param path JsonPath
---@return string? bytes
---@return string? message
function json_edit.remove(bytes, path)
  local removed_key = false
  local result, message = edit_with(bytes, nil, function(edit)
    local item, steps, container = json_document.follow(edit.document, path)
    if container and steps == #path then
      removed_key = container.type == C.JSON_OBJECT
      remove(edit, container, item)
    end
  end)
  -- An earlier member with the same key would now show through.
  if result and removed_key then
    return json_edit.remove(result, path)
  end
  return result, message
end

return json_edit
