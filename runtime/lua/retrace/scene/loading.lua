-- Reads the scene that is to come next, and holds it until app/scenes.lua starts it.
local address = require("retrace.scene.address")
local document = require("retrace.scene.document")
local raise = require("retrace.base.raise")
local tweaks = require("retrace.scene.tweaks")
local wording = require("retrace.base.wording")

local loading = {}

---The scene that starts at the end of this tick.
---@type retrace.Document?
local next_scene

---@param values? table<string, any> by path
---@return retrace.Override[]
function loading.overrides_from(values)
  if type(values or {}) ~= "table" then
    raise(wording.expected('overrides, such as { ["lift.position"] = { 0, 0 } }', values))
  end
  local overrides = {}
  for path, value in pairs(values or {}) do
    overrides[#overrides + 1] = { path = tostring(path), value = value }
  end
  return overrides
end

---Reads and checks a scene with its overrides. The world is not touched.
---@param scene string|table
---@param overrides retrace.Override[]
---@return retrace.Document?
---@return string? problem
function loading.read(scene, overrides)
  if type(scene) ~= "string" and type(scene) ~= "table" then
    raise(wording.expected("a scene's name, path or table", scene))
  end
  local opened, problem = document.open(scene)
  if opened then
    problem = tweaks.override_all(opened, overrides)
    opened.overrides = {}
    for _, override in ipairs(overrides) do
      if not address.is_shared(override.path) then
        table.insert(opened.overrides, override)
      end
    end
  end
  return not problem and opened or nil, problem
end

---The same, but a mistake raises.
---@param scene string|table
---@param overrides retrace.Override[]
---@return retrace.Document
function loading.prepare(scene, overrides)
  local opened, problem = loading.read(scene, overrides)
  if problem then
    raise(problem)
  end
  return (assert(opened))
end

---Has a scene start at the end of this tick.
---@param scene retrace.Document
function loading.request(scene)
  next_scene = scene
end

---The scene that was asked for, if any, which is then no longer waiting.
---@return retrace.Document?
function loading.take_request()
  local scene = next_scene
  next_scene = nil
  return scene
end

---@return boolean
function loading.is_requested()
  return next_scene ~= nil
end

return loading
