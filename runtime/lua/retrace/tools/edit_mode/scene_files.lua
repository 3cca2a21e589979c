-- New, Open and Save as, and making a prefab from an object.
local dialog = require("retrace.tools.inspector.dialog")
local document = require("retrace.scene.document")
local fitted = require("retrace.base.json.fitted")
local mode = require("retrace.tools.edit_mode.mode")
local offered = require("retrace.project.offered")
local outline = require("retrace.scene.outline")
local placing = require("retrace.tools.editing.placing")
local portability = require("retrace.tools.check.portability")
local project = require("retrace.project.project")
local reload = require("retrace.app.reload")
local rewriting = require("retrace.tools.editing.rewriting")
local saving = require("retrace.tools.editing.saving")
local state = require("retrace.tools.inspector.state")
local structure = require("retrace.tools.editing.structure")
local tables = require("retrace.base.tables")
local undo = require("retrace.tools.editing.undo")
local writing = require("retrace.tools.editing.writing")

local scene_files = {}

local LAYOUT = { indent = "  ", line_end = "\n" }
local NEW_SCENE = [[
{
  "format": 1,
  "view": { "size": [1280, 720], "background": "#101820" },
  "objects": [
  ]
}
]]

---The file for a name that was typed.
---@param folder string
---@param typed string
---@return string? file
---@return string name or else the problem
local function file_for(folder, typed)
  local name = typed:match("^%s*(.-)%s*$"):gsub("%.json$", "")
  if (name .. "/"):gsub("[%w_\128-\255][%w_ \128-\255-]*/", "") ~= "" then
    return nil, "Use letters, digits, spaces, - and _, with / between folders."
  end
  local file = ("assets/%s/%s.json"):format(folder, name)
  local objection = project.has_own(file) and file .. " exists already"
    or portability.objection_to_new(file)
  if objection then
    return nil, objection .. "; choose another name."
  end
  return file, name
end

---@param typed string
function scene_files.new(typed)
  local file, name = file_for("scenes", typed)
  if not file then
    return nil, name
  end
  local _, problem = rewriting.write(file, NEW_SCENE)
  if problem then
    return nil, problem
  end
  reload.files({ file })
  return mode.open(name)
end

---@param typed string
local function save_as(typed)
  local file, name = file_for("scenes", typed)
  if not file then
    return nil, name
  end
  local problem = saving.save_as(file)
  state.say(problem or ("Saved as " .. file), problem ~= nil)
end

---Writes an object as a prefab, and puts an instance of that in its place.
---@param entry retrace.Entry
---@param typed string
local function make_prefab(entry, typed)
  local file, name = file_for("prefabs", typed)
  if not file then
    return nil, name
  end
  local scene, raw = assert(document.current), writing.entry(entry)
  local instance =
    { name = raw.name or entry.base.fields.name, prefab = name, position = raw.position }
  if project.lookup(file) then
    return nil, name .. " is a prefab that comes with Retrace; choose another name."
  end
  raw.name, raw.position = nil, nil
  local _, problem = rewriting.write(file, fitted(raw, LAYOUT, "") .. "\n")
  if problem then
    return nil, problem
  end
  reload.files({ file })
  local new, refusal = structure.entry_for(instance)
  if not new then
    return nil, refusal
  end
  local label, place = ("replacing %s with its prefab"):format(name), outline.place_of(scene, entry)
  undo.group(label, function()
    placing.move(scene, label, entry, nil)
    placing.move(scene, label, new, place)
  end)
  state.select(document.living(new))
  state.say("Saved " .. file)
end

---@param title string
---@param text string
---@param typed string
---@param answer retrace.Answer
local function ask_for_name(title, text, typed, answer)
  dialog.ask({ title = title, text = text, typed = typed, answers = { answer } })
end

function scene_files.ask_for_new()
  local answer = { label = "Create", action = scene_files.new }
  ask_for_name("New scene", "Its name in assets/scenes/", "level", answer)
end

function scene_files.ask_to_save_as()
  local answer = { label = "Save the copy", action = save_as }
  local text = "The changes go into the new scene, and this one's file stays as it is."
  ask_for_name("Save the scene as", text, assert(document.current).name .. "_2", answer)
end

---@param object retrace.Object
function scene_files.ask_for_prefab(object)
  local entry = document.entry_of(object)
  local problem = structure.fixture_problem(entry)
  if problem then
    return nil, problem
  end
  local function make(typed)
    return make_prefab(entry, typed)
  end
  local answer = { label = "Create", action = make }
  ask_for_name("Make a prefab", "Its name in assets/prefabs/", object.name or "", answer)
end

local function scene_names()
  return tables.keys(offered("assets/scenes", ".json"))
end

---@param ui Ui
function scene_files.buttons(ui)
  if ui:button("New", { flat = true, tooltip = "Start a new scene (Ctrl+N)" }) then
    state.act(scene_files.ask_for_new)
  end
  ui:button(
    "Open",
    { flat = true, tooltip = "Edit another scene (Ctrl+O). Changes here are kept." }
  )
  local owner = ui.items[#ui.items]
  owner.clicked = owner.clicked or (not dialog.current and ui:shortcut("ctrl+o"))
  local name = ui:choose(owner, scene_names, assert(document.current).name)
  if name then
    state.act(mode.open, name)
  end
  if ui:button("Save as", { flat = true, tooltip = "Save under another name (Ctrl+Shift+S)" }) then
    state.act(scene_files.ask_to_save_as)
  end
end

return scene_files
