-- The name by which stock scripts add one of their private behaviours.
local rt = require("retrace")

---The short name, which is what saves and recordings hold, unless the game has a script of its own
---by that name.
---@param name string its path under scripts/_stock/
---@return string
return function(name)
  local own = "scripts/" .. name
  local is_taken = rt.files.exists(own .. ".lua") or rt.files.exists(own .. "/init.lua")
  return is_taken and "_stock/" .. name or name
end
