-- The system fonts that a game's text needs: the built-in three, and those that stand in for
-- characters which they lack.
local ffi = require("ffi")
local files = require("retrace.base.files")
local fonts = require("retrace.features.display.fonts")
local native = require("retrace.base.native")
local paths = require("retrace.base.paths")
local tables = require("retrace.base.tables")

local TEXT_FILES = tables.set_of_words("lua json txt csv tsv po tmx tmj tx tj xml")

---@param character string in UTF-8, of two bytes or more
---@return integer
local function code_point(character)
  local code = character:byte() % 2 ^ (7 - #character)
  for index = 2, #character do
    code = code * 64 + character:byte(index) % 64
  end
  return code
end

---@param text string
---@param codes table<integer, true>
local function add_characters(text, codes)
  for character in text:gmatch("[\194-\244][\128-\191]+") do
    codes[code_point(character)] = true
  end
  for digits in text:gmatch("\\u(%x%x%x%x)") do
    codes[tonumber(digits, 16)] = true
  end
  for digits in text:gmatch("\\u{(%x%x?%x?%x?%x?)}") do
    codes[tonumber(digits, 16)] = true
  end
end

---@param game table<string, string> the paths of the game's files
---@return table<integer, true> codes
local function characters_in(game)
  local codes = { [("a"):byte()] = true }
  for _, path in pairs(game) do
    if TEXT_FILES[path:lower():match("%.(%w+)$")] then
      add_characters(files.read_text(path) or "", codes)
    end
  end
  return codes
end

---@param game table<string, string> the paths of the game's files
---@param runtime retrace.Runtime
---@param borrowed string[] gains the paths of those that are the system's
---@return table<string, string> paths by file name
return function(game, runtime, borrowed)
  local found = {}
  for _, name in ipairs(runtime.stock and files.list(runtime.stock .. "/fonts") or {}) do
    found[name] = runtime.stock .. "/fonts/" .. name
  end
  -- Windows' own fonts may not be passed on, and its players have them already.
  if paths.SYSTEM == "windows" then
    return found
  end
  local codes = characters_in(game)
  for name in pairs(fonts.BUILT_IN) do
    for code in pairs(codes) do
      local pointer = native.C.font_file(fonts.get(name), code)
      local path = pointer ~= nil and ffi.string(pointer)
      if path and not found[paths.name_of(path)] then
        found[paths.name_of(path)] = path
        table.insert(borrowed, path)
      end
    end
  end
  return found
end
