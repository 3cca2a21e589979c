-- The document: what was authored, apart from what play has made of it.
--
-- Each object that came from a scene or a prefab has an entry. Its values are, from the bottom up:
-- the defaults, `base` (prefab and scene), what scripts gave, `overrides` (--set) and `tweaks`.
local description = require("retrace.scene.description")
local ledger = require("retrace.scene.ledger")
local new_table = require("table.new")
local packing = require("retrace.scene.packing")
local paths = require("retrace.base.paths")
local plans = require("retrace.scene.plans")
local prefabs = require("retrace.scene.prefabs")
local project = require("retrace.project.project")
local settings = require("retrace.scene.settings")
local store = require("retrace.core.store")
local unrolled = require("retrace.base.unrolled")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

---@class retrace.Entry
---@field base retrace.Description
---@field overrides? retrace.Layer
---@field tweaks? retrace.Layer
---@field children retrace.Entry[]
---@field parent? retrace.Entry
---@field object? retrace.Object
---@field key? string the origin of a scene's object, once it has been made
---@field saved_count? integer in place of its own count, which a save has for this node
---@field is_in_scene? boolean false for what was spawned in play
---@field added? boolean it was added to the running scene, and is not in the file yet
---@field deleted? boolean it was deleted from the running scene, and is still in the file

---@class retrace.Document
---@field name string
---@field file? string its key in `sources`; nil for a scene given as a table
---@field raw? table a scene given as a table
---@field settings retrace.Settings with the designer's changes
---@field file_settings retrace.Settings
---@field setting_tweaks? table<string, any> checked values by path, such as "view.size"
---@field touched? retrace.Entry[] those that have been edited; nil until the scene has been
---@field moved? retrace.Entry[] those that have `moved_from`
---@field has_rebased? boolean whether a reload has reached prefabs that were spawned in play
---@field history? retrace.History
---@field children retrace.Entry[]
---@field overrides? retrace.Override[] those that a script gave, which a save keeps
---@field presets table<string, retrace.Preset> overrides of shared state, by path

local document = {}

local EMPTY = { fields = {}, components = {}, size = 1, height = 1 }
local NO_CHILDREN = {}

---The base of an object that no file has a say in.
document.EMPTY = EMPTY

---The running scene's.
---@type retrace.Document?
document.current = nil

-- Most objects have no children, so an entry's list of them is made on demand.
local Entry = {}

function Entry.__index(entry, key)
  if key == "children" then
    entry.children = {}
    return entry.children
  end
  return nil
end

local add_children = unrolled.list(function(base, _, entry)
  local children = entry.children
  children[#children + 1] = document.new_entry(base, entry, entry.is_in_scene)
end)

---A new entry for a merged description, with entries for its children.
---@param base retrace.Description
---@param parent? retrace.Entry
---@param is_in_scene? boolean
---@return retrace.Entry
function document.new_entry(base, parent, is_in_scene)
  local entry = new_table(0, 4)
  entry.base = base
  if parent then
    entry.parent = parent
  end
  if is_in_scene ~= nil then
    entry.is_in_scene = is_in_scene
  end
  if base.children then
    entry.children = new_table(#base.children, 0)
    add_children(base.children, entry)
  end
  return (setmetatable(entry, Entry))
end

---The same for one at the top of a scene's file.
---@param base retrace.Description
---@return retrace.Entry
local function new_top_entry(base)
  local entry = packing.new_entry(base)
  if entry and base.children then
    add_children(base.children, entry)
  end
  return entry or document.new_entry(base, nil, true)
end

-- Most spawned objects are never tweaked or reloaded. So until it is used, the entry of one that a
-- recipe has made is just a list: a retrace.Made, or for a child its part, its object and the Made.
local SpawnedEntry = {}
local PART, OBJECT, MADE = 1, 2, 3

---@param list retrace.Given[]
---@param made retrace.Made
---@return table<string, any>
local function values_given(list, made)
  local values = {}
  for _, given in ipairs(list) do
    local at = given.at
    values[given.field.name] = given.is_spread and vec(unpack(made, at, at + 2)) or made[at]
  end
  return values
end

---The checked description that a spawn was given.
---@param form retrace.Form
---@param made retrace.Made
---@return retrace.Description
local function description_given(form, made)
  local components = {}
  for name, list in pairs(form.properties) do
    components[name] = values_given(list, made)
  end
  local described = description.childless(values_given(form.fields, made), components, form.prefab)
  if form.children then
    local children = {}
    for at, child in ipairs(form.children) do
      children[at] = description_given(child, made)
      described.uses_prefabs = described.uses_prefabs or children[at].uses_prefabs
    end
    description.set_children(described, children)
  end
  return described
end

---Makes full entries of all those of a spawn.
---@param any_entry table one of them
local function fill_in(any_entry)
  local made = any_entry[PART].parent and any_entry[MADE] or any_entry
  local recipe = made[PART] --[[@as retrace.Recipe]]
  for _, part in ipairs(recipe.parts) do
    local entry = setmetatable(part.at and made[part.at] or made, Entry)
    entry.object = entry[OBJECT]
    if part.parent then
      entry.parent = part.parent.at and made[part.parent.at] or made
      table.insert(entry.parent.children, entry)
      entry.base = entry.parent.base.children[#entry.parent.children]
    else
      entry.base = assert(prefabs.resolve(description_given(recipe.form, made), recipe.prefabs))
    end
  end
end

function SpawnedEntry.__index(entry, key)
  if key == "object" then
    return entry[OBJECT]
  elseif key == "base" or key == "children" or (key == "parent" and entry[PART].parent) then
    fill_in(entry)
    return entry[key]
  end
  return nil
end

function SpawnedEntry.__newindex(entry, key, value)
  if not (key == "object" and rawequal(value, entry[OBJECT])) then
    fill_in(entry)
    entry[key] = value
  end
end

---Gives an object that a recipe has made its entry.
---@param list any[]
function document.spawned_entry(list)
  store.entries[list[OBJECT].slot] = setmetatable(list, SpawnedEntry)
end

---The entry of the object in a slot, if it has one. `store.entries` lacks those that are still just
---rows of a ledger, which are in no scene and have no tweaks.
---@param slot integer
---@return retrace.Entry|false
function document.entry_at(slot)
  local page, object = store.pages[slot], store.objects[slot] --[[@as retrace.Object]]
  if page and not store.entries[slot] then
    -- The page keeps it too, since a seek may go back to before it was made.
    page.entries = page.entries or {}
    page.entries[object] = page.entries[object]
      or setmetatable(ledger.read(page, object), SpawnedEntry)
    store.entries[slot] = page.entries[object]
  end
  return store.entries[slot]
end

---An entry's children, for reading only. Unlike `entry.children`, it makes no list for one with none.
---@param entry retrace.Entry|retrace.Document
---@return retrace.Entry[]
function document.children_of(entry)
  if getmetatable(entry) == SpawnedEntry then
    fill_in(entry)
  end
  return rawget(entry, "children") or NO_CHILDREN
end

---@param name string a scene's name, or the path of its file
---@return string? file
---@return string? problem
local function scene_file(name)
  if paths.is_absolute(name) then
    return project.name_of(paths.normalize(name))
  elseif name:find("%.%a%w*$") and not project.lookup("assets/scenes/" .. name .. ".json") then
    local path, problem = project.find(name)
    return path and project.name_of(path), problem
  end
  local file = "assets/scenes/" .. name .. ".json"
  local path, problem = project.find(file)
  if not path and project.lookup(file) then
    return nil, problem
  elseif not path then
    return nil, wording.unknown("scene", name, project.names("assets/scenes", ".json"))
  end
  return project.name_of(path)
end

---Gives a document the settings of its file, under those that the designer has changed.
---@param scene retrace.Document
---@param from_file retrace.Settings
function document.set_settings(scene, from_file)
  scene.file_settings, scene.settings = from_file, from_file
  for path, value in pairs(scene.setting_tweaks or {}) do
    scene.settings = settings.with(scene.settings, path, value)
  end
end

---Reads and checks a scene. The world is not touched.
---@param scene string|table a name, a path (absolute, or in the project) or the scene itself
---@return retrace.Document?
---@return string? problem
function document.open(scene)
  local result = { name = "scene", children = {}, presets = {} }
  if type(scene) == "string" then
    local file, problem = scene_file(scene)
    if not file then
      return nil, problem
    end
    result.file = file
    result.name = file:match("^assets/scenes/(.*)%.json$") or file:match("([^/]-)%.?%w*$")
  else
    result.raw = scene
  end
  local plan, problem = plans.read(result)
  if not plan then
    return nil, problem
  end
  document.set_settings(result, plan.settings)
  for at, base in ipairs(plan.objects) do
    result.children[at] = new_top_entry(base)
  end
  return result
end

---Calls `visit` with every entry under a document or an entry, parents first.
---@param root {children: retrace.Entry[]}
---@param visit fun(entry: retrace.Entry)
function document.each_entry(root, visit)
  for _, entry in ipairs(document.children_of(root)) do
    visit(entry)
    document.each_entry(entry, visit)
  end
end

---The object's entry. One that was spawned without a prefab gets an empty entry now.
---@param object retrace.Object
---@return retrace.Entry
function document.entry_of(object)
  local slot = store.slot_of(object)
  local entry = document.entry_at(slot) or { base = EMPTY, children = {}, object = object }
  store.entries[slot] = entry
  return entry
end

---@param entry retrace.Entry
---@param given table<string, table>|false|nil the components that scripts gave its object
---@return retrace.Layer
local function under_tweaks(entry, given)
  ---@type retrace.Layer
  local values = entry.base
  if given then
    values = description.merge(values, { fields = {}, components = given })
  end
  if entry.overrides then
    values = description.merge(values, entry.overrides)
  end
  return values
end

---What an entry's object is made with. A tweak of a component that a script adds is no part of that.
---@param entry retrace.Entry
---@return retrace.Layer
function document.starting_values(entry)
  local values = under_tweaks(entry, nil)
  return entry.tweaks and description.merge(values, entry.tweaks) or values
end

---The same as `values`, at a time when scripts had given the object these components.
---@param entry retrace.Entry
---@param given table<string, table>|false|nil
---@return retrace.Layer
function document.values_with(entry, given)
  local values, tweaks = under_tweaks(entry, given), entry.tweaks
  if not tweaks then
    return values
  end
  -- Without `scripted`, so that a tweak can be seen and undone while it waits for its component.
  return description.merge(values, { fields = tweaks.fields, components = tweaks.components })
end

---Everything that is authored for an entry, but for the defaults.
---@param entry retrace.Entry
---@param without_tweaks? boolean
---@return retrace.Layer
function document.values(entry, without_tweaks)
  local object = entry.object
  local given = object and store.is_alive(object) and store.given[object.slot]
  return without_tweaks and under_tweaks(entry, given) or document.values_with(entry, given)
end

---The checked properties that are authored for one of an object's components.
---@param object retrace.Object
---@param name string
---@return table
function document.properties(object, name)
  local entry = document.entry_at(object.slot)
  local authored = store.given[object.slot]
  if entry then
    authored = document.values(entry).components
  end
  return authored and authored[name] or EMPTY.fields
end

---The entry's object, if that is alive.
---@param entry retrace.Entry?
---@return retrace.Object?
function document.living(entry)
  local object = entry and entry.object
  return object and store.is_alive(object) and object or nil
end

return document
