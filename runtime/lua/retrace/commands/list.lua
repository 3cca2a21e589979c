-- retrace list
local limits = require("retrace.cli.limits")
local log = require("retrace.base.log")
local project = require("retrace.project.project")

---@param path string
---@return string
local function origin(path)
  return project.is_stock(path) and " (stock)" or ""
end

---@param definition retrace.Definition
---@param suffix string
local function print_component(definition, suffix)
  local json, plain = require("retrace.data.json"), require("retrace.schema.plain")
  print(
    ("  %s%s%s"):format(definition.name, suffix, definition.doc and ": " .. definition.doc or "")
  )
  for _, field in ipairs(definition.schema.fields) do
    if not field.is_state and field.name ~= "enabled" then
      local default = field.type == "color"
        and field.default
        and require("retrace.base.color").hex(field.default)
      local setting = ("%s = %s"):format(
        field.name,
        json.encode(default or plain.to_json(field.default))
      )
      local kind = field.options and table.concat(field.options, "|") or field.type
      local range = (field.min or field.max)
          and (" %s..%s"):format(field.min or "", field.max or "")
        or ""
      print(
        (("      %-30s %-16s %s"):format(setting, kind .. range, field.doc or ""):gsub("%s+$", ""))
      )
    end
  end
end

---@return boolean ok
local function print_behaviours()
  local modules, registry = require("retrace.project.modules"), require("retrace.world.registry")
  local ok = true
  for name, path in pairs(project.names("scripts", ".lua")) do
    local module, problem = modules.load("scripts/" .. name .. ".lua", name)
    if not module then
      log.error(problem --[[@as string]])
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
  require("retrace")
  local ok, problem = require("retrace.project.manifest").load()
  if problem then
    log.error(problem)
  end
  print("Scenes")
  for name, path in pairs(project.names("assets/scenes", ".json")) do
    print("  " .. name .. origin(path))
  end
  print("\nCore components")
  for _, definition in pairs(require("retrace.world.registry").definitions) do
    print_component(definition, "")
  end
  print("\nBehaviours")
  return print_behaviours() and ok and 0 or 1
end

---@type retrace.Command
return {
  summary = "Lists the scenes, and the components with their properties.",
  options = { limits.watchdog, limits.memory },
  run = run,
}
