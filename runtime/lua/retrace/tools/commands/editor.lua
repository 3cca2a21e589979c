-- retrace editor
local files = require("retrace.base.files")
local limits = require("retrace.tools.cli.limits")
local output = require("retrace.tools.cli.output")
local project = require("retrace.project.project")

-- Editors' own settings, which belong to the user once they exist.
local SETTINGS = { ".luarc.json", ".vscode/settings.json" }

---@param values table<string, any>
---@return integer
local function run(_, values)
  limits.apply(values)
  local texts = {}
  for path, text in pairs(require("retrace.tools.reference.definitions")()) do
    texts[".retrace/lua/" .. path] = text
  end
  for path, text in pairs(require("retrace.tools.reference.json_schemas")()) do
    texts[".retrace/" .. path] = text
  end
  for _, path in ipairs(SETTINGS) do
    if not files.kind(project.root .. "/" .. path) then
      texts[path] = require("retrace.embedded")["retrace/tools/template/" .. path]
    end
  end
  return output.write_all(project.root, texts) and 0 or 1
end

---@type retrace.Command
return {
  summary = "Refreshes the API definitions and JSON Schemas that editors use, in .retrace/.",
  run = run,
}
