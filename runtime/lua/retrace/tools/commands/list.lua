-- retrace list
local color = require("retrace.base.color")
local limits = require("retrace.tools.cli.limits")
local log = require("retrace.base.log")
local offered = require("retrace.project.offered")
local project = require("retrace.project.project")

---@param path string
---@return string
local function origin(path)
  local whose = project.origin(path)
  return whose == "own" and "" or (" (%s)"):format(whose)
end

---@param field retrace.Field
---@return string
local function default_text(field)
  local json, plain = require("retrace.base.json"), require("retrace.core.schema.plain")
  if field.type == "color" and field.default then
    return json.encode(color.hex(field.default))
  end
  return json.encode(plain.to_json(field.default))
end

---@param field retrace.Field
---@return string
local function type_text(field)
  local text = field.options and table.concat(field.options, "|") or field.type
  if field.min or field.max then
    return ("%s %s..%s"):format(text, field.min or "", field.max or "")
  end
  return text
end

---@param definition retrace.Definition
---@param suffix string
local function print_component(definition, suffix)
  local doc = definition.doc and ": " .. definition.doc or ""
  print("  " .. definition.name .. suffix .. doc)
  for _, field in ipairs(definition.schema.fields) do
    if not field.is_state and field.name ~= "enabled" then
      local setting = field.name .. " = " .. default_text(field)
      local line = ("      %-30s %-16s %s"):format(setting, type_text(field), field.doc or "")
      print((line:gsub("%s+$", "")))
    end
  end
end

---@param with_examples? boolean
---@return boolean ok
local function print_behaviours(with_examples)
  local modules, registry =
    require("retrace.project.modules"), require("retrace.core.objects.registry")
  local ok = true
  for name, path in pairs(offered("scripts", ".lua", with_examples)) do
    local module, problem = modules.load("scripts/" .. name .. ".lua", name)
    if not module then
      log.error(assert(problem))
      ok = false
    elseif registry.declarations[module.value] then
      print_component(registry.add_behaviour(name, module.value, module.file), origin(path))
    end
  end
  return ok
end

---@param values table<string, any>
---@return integer
local function run(_, values)
  limits.apply(values)
  local ok, problem = require("retrace.core.manifest").load()
  if problem then
    log.error(problem)
  end
  print("Scenes")
  for name, path in pairs(offered("assets/scenes", ".json", values.all)) do
    print("  " .. name .. origin(path))
  end
  print("\nCore components")
  for _, definition in pairs(require("retrace.core.objects.registry").core) do
    print_component(definition, "")
  end
  print("\nBehaviours")
  local are_scripts_ok = print_behaviours(values.all)
  if not values.all then
    print("\n`retrace list --all` adds the examples.")
  end
  return (ok and are_scripts_ok) and 0 or 1
end

---@type retrace.Command
return {
  summary = "Lists the scenes, and the components with their properties.",
  options = { { name = "all", doc = "the examples' too" }, limits.watchdog, limits.memory },
  run = run,
}
