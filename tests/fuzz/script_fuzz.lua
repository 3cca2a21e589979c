-- Any text can be read for its declarations. If it is Lua, its tokens are the whole program, and it
-- is still Lua with a default changed. It is compiled, and never run.
local fuzz = require("tests.fuzz.support")
local garbled = require("retrace.project.garbled")
local lua_source = require("retrace.tools.editing.lua_source")
local script_defaults = require("retrace.tools.editing.script_defaults")
local spaces = require("retrace.project.spaces")

local function bytecode(text)
  local chunk = load(text, "input", "t")
  return chunk and string.dump(chunk, true)
end

local function without_comments(text, tokens)
  local parts, last = {}, 0
  for _, token in ipairs(tokens) do
    fuzz.require(last < token.from and token.from <= token.to and token.to <= #text)
    table.insert(parts, (token.from > last + 1 and " " or "") .. token.text)
    last = token.to
  end
  return table.concat(parts)
end

fuzz.run(function(input)
  fuzz.require(#spaces.plain(input) <= #input)
  garbled.check_script("input", input)
  lua_source.summary(input)
  local tokens = lua_source.tokens(input)
  local bare, is_lua = without_comments(input, tokens), bytecode(input) ~= nil
  fuzz.require(not is_lua or #(bytecode(bare) or "") == #bytecode(input))
  for _, field in ipairs(lua_source.table_called(tokens, "properties")) do
    local text = script_defaults.set(input, { name = field.name, type = "string" }, 'a "b"\n')
    fuzz.require(not (is_lua and text) or bytecode(text), "the script no longer compiles")
  end
end)
