-- Matches names that Unicode spells in two ways. macOS writes "é" or "が" in a file's name as a letter
-- and a mark, and a keyboard types one character.
local files = require("retrace.base.files")
local native = require("retrace.base.native")

native.include("text/normalize.h")

local spellings = {}

local bytes = native.new("Bytes")

---@param name string
---@return string
local function composed(name)
  native.C.normalize_text(name, #name, bytes)
  return native.take_string(bytes.data, bytes.size) --[[@as string]]
end

---@param folder string absolute
---@param name string
---@return string? entry
local function entry_like(folder, name)
  if files.kind(folder .. "/" .. name) then
    return name
  end
  local wanted = composed(name)
  for _, entry in ipairs(files.list(folder) or {}) do
    if composed(entry) == wanted then
      return entry
    end
  end
  return nil
end

---How the disk spells a path that is not there as it is given.
---@param folder string absolute
---@param path string from that folder
---@return string? path nil if it is not there at all
function spellings.on_disk(folder, path)
  if not path:find("[\128-\255]") then
    return nil
  end
  local steps = {}
  for step in path:gmatch("[^/]+") do
    local entry = entry_like(folder, step)
    if not entry then
      return nil
    end
    folder, steps[#steps + 1] = folder .. "/" .. entry, entry
  end
  return table.concat(steps, "/")
end

return spellings
