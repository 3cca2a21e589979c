-- Changes a scene's gravity, view and rewind, as steps that can be undone.
local document = require("retrace.scene.document")
local hooks = require("retrace.base.hooks")
local json = require("retrace.base.json")
local scenes = require("retrace.app.scenes")
local settings = require("retrace.scene.settings")
local tables = require("retrace.base.tables")
local types = require("retrace.core.schema.types")
local undo = require("retrace.tools.editing.undo")
local unsaved = require("retrace.scene.unsaved")

local scene_settings = {}

---@param scene retrace.Document
---@param path string
---@param value any
local function put(scene, path, value)
  local tweak = rawequal(value, nil) and json.null or value
  scene.setting_tweaks = tables.copy(scene.setting_tweaks or {}, { [path] = tweak })
  document.set_settings(scene, scene.file_settings)
  if scene == document.current then
    scenes.apply_settings(scene.settings)
  end
  unsaved.touch(scene)
  hooks.emit("edited")
end

---@param scene retrace.Document
---@param path string
---@param value any checked
local function change(scene, path, value)
  local before, deed = settings.get(scene.settings, path), { subject = path, after = value }
  put(scene, path, value)
  function deed.undo(running)
    put(running, path, before)
  end
  function deed.redo(running)
    put(running, path, deed.after)
  end
  undo.record(scene, path, deed)
end

---@param scene retrace.Document
---@param path string as `settings.field` takes it
---@param value any
---@param is_text? boolean
---@return true?
---@return string? problem
function scene_settings.set(scene, path, value, is_text)
  local checked, problem = types.read(settings.field(path), value, is_text)
  if problem then
    return nil, problem
  end
  undo.group(path, function()
    -- Without rewind the file has none of its settings, which undo must be able to bring back.
    if path == "rewind" and not checked then
      for _, field in ipairs(settings.sections.rewind.fields) do
        change(scene, "rewind." .. field.name, field.default)
      end
    end
    change(scene, path, checked)
  end)
  return true
end

return scene_settings
