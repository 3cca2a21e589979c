-- The scene's own settings, shown while nothing is selected.
local document = require("retrace.scene.document")
local editors = require("retrace.tools.inspector.editors")
local plain = require("retrace.core.schema.plain")
local scene_settings = require("retrace.tools.editing.scene_settings")
local settings = require("retrace.scene.settings")
local tables = require("retrace.base.tables")

local LABEL_WIDTH = 112
local FIRST_IN_VIEW = { "size", "background", "filter" }
local HELP = "Drag things in from the palette. Click to select, or drag a box; Shift adds. "
  .. "The wheel zooms, the right button pans, and F finds the selection. F4 plays, and comes back."

---@param ui Ui
---@param scene retrace.Document
---@param path string
local function row(ui, scene, path)
  local field, value = settings.field(path), settings.get(scene.settings, path)
  local is_changed = not plain.equal(value, settings.get(scene.file_settings, path))
  local function set(new, is_text)
    local ok, problem = scene_settings.set(scene, path, new, is_text)
    return ok, problem and ("%s: %s"):format(path, problem)
  end
  if path == "view.size" then
    field = tables.copy(field, { uniform = true }) -- it has no z
  end
  ui:row({ LABEL_WIDTH, 1 }, function()
    local color = is_changed and ui.theme.changed or ui.theme.dim
    local tooltip = ui:points_at(ui:peek({})) and field.doc or nil
    ui:label(field.name, { id = path .. " label", color = color, tooltip = tooltip })
    editors.show(ui, { field = field, set = set }, value)
  end)
end

---@param ui Ui
---@param title string
local function heading(ui, title)
  ui:space(2)
  local bar = ui:place({}, ui.theme.row + 2)
  ui:paint_box(bar, { fill = ui.theme.button })
  ui:paint_text(title, ui.inset(bar, 8), { bold = true })
end

---@param ui Ui
---@param scene retrace.Document
local function sections(ui, scene)
  heading(ui, "Physics")
  row(ui, scene, "gravity")
  heading(ui, "View")
  for _, name in ipairs(FIRST_IN_VIEW) do
    row(ui, scene, "view." .. name)
  end
  for _, field in ipairs(settings.sections.view.fields) do
    if not tables.index_of(FIRST_IN_VIEW, field.name) then
      row(ui, scene, "view." .. field.name)
    end
  end
  heading(ui, "Time")
  row(ui, scene, "rewind")
  for _, field in ipairs(scene.settings.rewind and settings.sections.rewind.fields or {}) do
    row(ui, scene, "rewind." .. field.name)
  end
  ui:space(6)
  ui:label(HELP, { wrap = true, size = 12, color = ui.theme.faint })
end

---@param ui Ui
---@param height number
return function(ui, height)
  local scene, top = assert(document.current), ui.flow.y
  ui:label("Scene settings", { bold = true, height = ui.theme.row })
  ui:scroll("Settings", { height = height - (ui.flow.y - top) }, function()
    sections(ui, scene)
  end)
end
