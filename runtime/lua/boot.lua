-- The first Lua that runs. It makes the embedded modules loadable and returns the entry points
-- that script/host.c calls.

---@type table<string, string>, string text by path, and what cmake/precompile.lua wrote
local embedded, bytecode = ...

---@type table<string, {first: integer, last: integer}> where each file's bytecode is
local compiled = {}
local at = 1
while at <= #bytecode do
  local path, size, first = bytecode:match("^([^\n]+) (%d+)\n()", at)
  at = first + tonumber(size)
  compiled[path] = { first = first, last = at - 1 }
end

---Bytecode from another version of LuaJIT does not load, and then the source serves.
---@param path string
---@return function
local function load_embedded(path)
  local span = compiled[path]
  local chunk = span and loadstring(bytecode:sub(span.first, span.last))
  return chunk or assert(loadstring(embedded[path], "@" .. path))
end

-- The runtime has its own copy of the globals, so that a script which assigns to `type` or `next` by
-- mistake gets an error of its own, and does not take the runtime down.
local globals = setmetatable({}, { __index = _G })

-- busted empties package.loaded between spec files, and the runtime's modules must run only once.
local results = {}

---@type table<any, true> what those modules have returned, and Lua's own libraries
local libraries = {}
for _, library in pairs(package.loaded) do
  libraries[library] = true
end

---@param name string
---@param path string
---@return any
local function run_once(name, path)
  if results[name] == nil then
    results[name] = setfenv(load_embedded(path), globals)(name) or true
    libraries[results[name]] = true
  end
  return results[name]
end

---@param name string
---@return function|string
local function find_embedded(name)
  local base = name:gsub("%.", "/")
  for _, path in ipairs({ base .. ".lua", base .. "/init.lua" }) do
    if embedded[path] then
      return function()
        return run_once(name, path)
      end
    end
  end
  return ""
end

table.insert(package.loaders, 2, find_embedded)
package.loaded["retrace.embedded"] = embedded
package.loaded["retrace.libraries"] = libraries

-- A hundred behaviours overflow the default limits, and then run ten times slower.
jit.opt.start("maxtrace=8000", "maxmcode=16384", "maxside=400", "maxsnap=2000")
-- Each tail call in a trace counts as a turn of a loop, and every vec operation has one or two.
jit.opt.start("loopunroll=200")
require("retrace.base.unroll_limit").install(16000)
-- Lukewarm branches are not worth the hitches of compiling them. And a loop should be compiled well
-- before a side trace reaches it, or that trace is given up.
jit.opt.start("hotloop=100", "hotexit=250")
-- A step of a spawn can name more functions and keys than the default allows.
jit.opt.start("maxirconst=1000")

require("retrace.base.language")
for name, value in pairs(_G) do
  globals[name] = value
end

return require("retrace.tools.entry")
