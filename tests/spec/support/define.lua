-- Registers a behaviour from one table: its options for rt.behaviour, and its methods.
local rt, play = require("retrace"), require("retrace.testing")

return function(name, parts)
  local options, methods = {}, {}
  for key, value in pairs(parts) do
    (type(value) == "function" and methods or options)[key] = value
  end
  local class = rt.behaviour(options)
  for key, method in pairs(methods) do
    class[key] = method
  end
  play.define(name, class)
  return class
end
