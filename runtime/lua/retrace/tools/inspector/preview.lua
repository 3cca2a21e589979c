-- Any value as one short line. It looks at no more of a table than it shows.
local Ui = require("retrace.features.ui")
local color = require("retrace.base.color")
local store = require("retrace.core.store")
local vec = require("retrace.base.vec")

local MOST_ITEMS, LONGEST_TEXT = 8, 200

local preview

local function table_preview(value, depth)
  if depth >= 2 then
    return next(value) == nil and "{}" or "{…}"
  end
  local parts, is_list = {}, rawget(value, 1) ~= nil
  for key, item in next, value do
    if #parts == MOST_ITEMS then
      parts[#parts + 1] = "…"
      break
    end
    local name = type(key) == "string" and key or preview(key, 2)
    parts[#parts + 1] = (is_list and "" or name .. " = ") .. preview(item, depth + 1)
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

---@param value any
---@param depth? integer
---@return string
function preview(value, depth)
  if type(value) == "number" then
    return Ui.format_number(value)
  elseif type(value) == "string" then
    return '"' .. value:sub(1, LONGEST_TEXT) .. '"'
  elseif vec.is(value) then
    local z = value.z ~= 0 and ", " .. preview(value.z) or ""
    return ("(%s, %s%s)"):format(preview(value.x), preview(value.y), z)
  elseif store.is_object(value) then
    if not store.is_alive(value) then
      return "(destroyed)"
    end
    return value.name or ("#%d"):format(value.spawn_number)
  elseif color.is(value) and color.convert(value) then
    return color.hex(value)
  elseif type(value) == "table" then
    return table_preview(value, depth or 0)
  end
  return tostring(value)
end

return preview
