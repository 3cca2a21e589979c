-- The first Lua that runs. It makes the embedded modules loadable and returns the entry points
-- that script/host.c calls.

---@type table<string, string> text by path
local embedded = ...

---@param name string
---@return function|string
local function find_embedded(name)
  local base = name:gsub("%.", "/")
  for _, path in ipairs({ base .. ".lua", base .. "/init.lua" }) do
    if embedded[path] then
      return assert(loadstring(embedded[path], "@" .. path))
    end
  end
  return ""
end

table.insert(package.loaders, 2, find_embedded)
package.loaded["retrace.embedded"] = embedded

-- A hundred behaviours overflow the default limits, and then run ten times slower.
jit.opt.start("maxtrace=8000", "maxmcode=16384", "maxside=400", "maxsnap=2000", "maxrecord=16000")

return require("retrace.cli.entry")
