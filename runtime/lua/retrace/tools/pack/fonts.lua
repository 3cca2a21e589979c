-- The system fonts that a game's text needs: the built-in three, and those that stand in for
-- characters which they lack.
local ffi = require("ffi")
local files = require("retrace.base.files")
local fonts = require("retrace.features.display.fonts")
local native = require("retrace.base.native")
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

---@param paths string[] the game's files
---@return table<string, string> paths by file name
return function(paths)
  local codes = { [("a"):byte()] = true }
  for _, path in ipairs(paths) do
    if TEXT_FILES[path:lower():match("%.(%w+)$")] then
      add_characters(files.read_text(path) or "", codes)
    end
  end
  local found = {}
  for name in pairs(fonts.BUILT_IN) do
    for code in pairs(codes) do
      local pointer = native.C.font_file(fonts.get(name), code)
      if pointer ~= nil then
        local path = ffi.string(pointer)
        found[path:match("[^/]*$")] = path
      end
    end
  end
  return found
end
