-- Writes Lua values as JSON. The same value always gives the same text.
local json_tables = require("retrace.base.json.tables")

---Takes the value, the options, null, the tables of marks, a function that is given every value and
---returns the one to write, and the indent. Raises a `retrace.JsonRefusal`.
---@type fun(...): string
local write = require("json_write")
package.loaded.json_write = nil

---@class JsonOptions
---@field indent? boolean|string true for two spaces, or the text of one level
---@field levels? integer with `indent`: how many levels have a line for each item
---@field spaced? boolean without `indent`: one line, spaced as in `{ "a": [1, 2] }`
---@field ascii? boolean write every other character as an escape
---@field checksum? string a key of the root, whose value is replaced by the digest of all the rest
---@field line_end? boolean end the text with one
---@field convert? fun(value: any): any a replacement for a table or cdata, or nil to leave it

---@class retrace.JsonRefusal
---@field json_cannot_hold string
---@field [integer] string|number the keys that lead to it

---@param refusal retrace.JsonRefusal
---@return string
local function explain(refusal)
  local steps = {}
  for level, step in ipairs(refusal) do
    steps[level] = type(step) == "number" and ("[%s]"):format(step) or "." .. step
  end
  local place = steps[1] and (" (at %s)"):format((table.concat(steps):gsub("^%.", ""))) or ""
  return ("JSON cannot hold %s%s"):format(refusal.json_cannot_hold, place)
end

---@param convert fun(value: any): any
---@return fun(value: any): any
local function for_every_value(convert)
  return function(value)
    if type(value) == "table" or type(value) == "cdata" then
      local replacement = convert(value)
      if type(replacement) ~= "nil" then
        return replacement
      end
    end
    return value
  end
end

---The value as JSON. Raises at the caller for what JSON cannot hold.
---@param value any
---@param options JsonOptions?
---@return string
local function encode(value, options)
  options = options or {}
  local indent = options.indent == true and "  " or options.indent or nil
  local convert = options.convert and for_every_value(options.convert) or nil
  local null, kinds, orders = json_tables.null, json_tables.kinds, json_tables.orders
  local written, result = pcall(write, value, options, null, kinds, orders, convert, indent)
  if written then
    return result
  elseif type(result) == "table" and rawget(result, "json_cannot_hold") then
    error(explain(result), 2)
  end
  error(result, 0)
end

return encode
