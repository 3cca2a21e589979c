-- The manual's pages on what scenes can hold, written from the schemas that check them.
local catalogue = require("retrace.tools.reference.catalogue")
local fields = require("retrace.core.objects.fields")
local json = require("retrace.base.json")
local manifest = require("retrace.core.manifest")
local markdown = require("retrace.tools.reference.markdown")
local settings = require("retrace.scene.settings")

local ABOUT_COMPONENTS = "Every component also has `enabled`, which is true by default."

-- A bound beyond this only keeps a value within a float, and is not worth a reader's time.
local NO_REAL_LIMIT = 1e30

---@param field retrace.Field
---@return string
local function describe_type(field)
  if field.options then
    return "`" .. table.concat(field.options, "`, `") .. "`"
  end
  local text = field.type
  if field.min and field.min > -NO_REAL_LIMIT then
    text = text .. " from " .. field.min
  end
  if field.max and field.max < NO_REAL_LIMIT then
    text = text .. " up to " .. field.max
  end
  return text
end

---@param list retrace.Field[]
---@return string?
local function property_table(list)
  local rows = {}
  for _, field in ipairs(list) do
    if not field.is_state and field.name ~= "enabled" then
      local default = catalogue.default(field)
      local shown = default ~= nil and "`" .. json.encode(default) .. "`" or ""
      rows[#rows + 1] = { "`" .. field.name .. "`", describe_type(field), shown, field.doc or "" }
    end
  end
  return markdown.table({ "Name", "Type", "Default", "Meaning" }, rows)
end

---@param page retrace.Page
---@param definition retrace.Definition
local function add_component(page, definition)
  local described, state = definition.schema, {}
  page:add("## " .. definition.name)
  page:add(definition.doc)
  page:add(property_table(described.fields))
  if described.exclusive then
    page:add("Give only one of `" .. table.concat(described.exclusive, "`, `") .. "`.")
  end
  for _, field in ipairs(described.fields) do
    if field.is_state then
      table.insert(state, field.name)
    end
  end
  if #state > 0 then
    page:add("State: `" .. table.concat(state, "`, `") .. "`.")
  end
end

---@param page retrace.Page
local function add_files(page)
  page:add("## A scene")
  page:add("A scene has `format`, a list of `objects`, the sections below, and:")
  page:add(property_table({ settings.gravity }))
  for name, described in pairs(settings.sections) do
    page:add("### " .. name)
    page:add(property_table(described.fields))
  end
  page:add("## An object or a prefab")
  page:add("An object has `prefab`, a list of `children`, `components` by name, and:")
  page:add(property_table(fields.schema.fields))
  page:add("## project.json")
  page:add(property_table(manifest.schema.fields))
end

---@return {file: string, title: string, text: string}[]
return function()
  local titles = { "Scene, prefab and project keys", "Core components", "Stock behaviours" }
  local keys, core, stock =
    markdown.page(titles[1]), markdown.page(titles[2]), markdown.page(titles[3])
  add_files(keys)
  core:add(ABOUT_COMPONENTS)
  stock:add(ABOUT_COMPONENTS)
  for _, definition in ipairs(catalogue.definitions()) do
    if not definition.name:find("/") then
      add_component(definition.core and core or stock, definition)
    end
  end
  return {
    { file = "keys.md", title = titles[1], text = keys:text() },
    { file = "components.md", title = titles[2], text = core:text() },
    { file = "stock.md", title = titles[3], text = stock:text() },
  }
end
