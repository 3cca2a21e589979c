-- retrace edit
local limits = require("retrace.tools.cli.limits")
local run = require("retrace.tools.commands.run")

---@type retrace.Command
return {
  summary = "Opens a scene in the editor. F4 plays it, and comes back.",
  arguments = { "[SCENE]" },
  options = { limits.watchdog, limits.memory },
  project_for = run.project_for,
  run = function(arguments, values)
    values.edit = true
    return run.run(arguments, values)
  end,
}
