-- JSON Schemas (draft 7) for scenes, prefabs and project.json, from the schemas that check them.
local catalogue = require("retrace.tools.reference.catalogue")
local fields = require("retrace.core.objects.fields")
local json = require("retrace.base.json")
local manifest = require("retrace.core.manifest")
local numbers = require("retrace.base.numbers")
local settings = require("retrace.scene.settings")
local tables = require("retrace.base.tables")

local DRAFT = "http://json-schema.org/draft-07/schema#"
local NUMBER = { type = "number" }
local HEX_COLOR = "^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$"

-- Each type's forms. A keyword only constrains the form that it is about.
local FORMS = {
  number = { type = { "number" } },
  integer = { type = { "integer" } },
  boolean = { type = { "boolean" } },
  vec = { type = { "array", "string", "object" }, items = NUMBER, minItems = 2, maxItems = 3 },
  color = {
    type = { "string", "array" },
    pattern = HEX_COLOR,
    items = NUMBER,
    minItems = 3,
    maxItems = 4,
  },
  angle = { type = { "number", "string" }, pattern = "deg$" },
  table = { type = { "array", "object" } },
}
local TEXT = { type = { "string" } }

local FILE_KEYS = {
  ["$schema"] = { type = "string" },
  format = { const = 1, description = "The version of this file's format" },
}

---The keywords that say which kinds of value a field takes.
---@param field retrace.Field
---@return table
local function forms_of(field)
  if field.options then
    local options = tables.append({}, field.options)
    if field.optional then
      table.insert(options, json.null)
    end
    return { enum = options }
  end
  local forms = FORMS[field.type] or TEXT
  local kinds = tables.copy(forms.type)
  if field.uniform then
    table.insert(kinds, "number")
  end
  if field.optional then
    table.insert(kinds, "null")
  end
  return tables.copy(forms, { type = kinds })
end

---@param field retrace.Field
---@return table
local function field_schema(field)
  local result = forms_of(field)
  result.description = field.doc
  result.default = catalogue.default(field)
  if numbers.is_finite(field.min) then
    result.minimum = field.min
  end
  if numbers.is_finite(field.max) then
    result.maximum = field.max
  end
  return result
end

---@param described retrace.Schema
---@param more? table other keys, with their schemas
---@return table
local function record(described, more)
  local properties = tables.copy(more or {})
  for name, field in pairs(described.properties) do
    properties[name] = field_schema(field)
  end
  return { type = "object", properties = json.object(properties), additionalProperties = false }
end

---The schemas that scenes and prefabs both refer to.
---@return table
local function shared_definitions()
  local components = {}
  for _, definition in ipairs(catalogue.definitions()) do
    components[definition.name] = record(definition.schema)
    components[definition.name].description = definition.doc
  end
  return {
    -- A behaviour written since this file was has no entry, and must not be marked as wrong.
    components = {
      type = "object",
      properties = components,
      additionalProperties = { type = "object" },
    },
    object = record(fields.schema, {
      prefab = { type = "string", description = "The file in assets/prefabs to start from" },
      children = { type = "array", items = { ["$ref"] = "#/definitions/object" } },
      components = { ["$ref"] = "#/definitions/components" },
    }),
  }
end

---@param definitions table
---@return table
local function scene_schema(definitions)
  local keys = tables.copy(FILE_KEYS, {
    objects = definitions.object.properties.children,
    gravity = field_schema(settings.gravity),
  })
  for name, described in pairs(settings.sections) do
    keys[name] = tables.copy(record(described), { type = { "object", "boolean", "null" } })
  end
  return {
    type = "object",
    properties = keys,
    required = { "objects" },
    additionalProperties = false,
  }
end

---@return table<string, string> texts by path
return function()
  local definitions = shared_definitions()
  local prefab = tables.copy(definitions.object)
  prefab.properties = tables.copy(prefab.properties, FILE_KEYS)
  local schemas = {
    scene = tables.copy(scene_schema(definitions), { definitions = definitions }),
    prefab = tables.copy(prefab, { definitions = definitions }),
    project = record(manifest.schema),
  }
  local texts = {}
  for name, result in pairs(schemas) do
    result["$schema"], result.title = DRAFT, "A Retrace " .. name
    result.allowComments, result.allowTrailingCommas = true, true
    texts[name .. ".schema.json"] = json.encode(result, { indent = true }) .. "\n"
  end
  return texts
end
