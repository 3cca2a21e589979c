-- retrace check
local limits = require("retrace.tools.cli.limits")
local log = require("retrace.base.log")

---@param count integer
---@param noun string
---@return string
local function counted(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

---@param values table<string, any> with the `target` of a pack that asks, if one does
---@return integer
local function run(_, values)
  limits.apply(values)
  local problems, count = require("retrace.tools.check.checker").run()
  for _, problem in ipairs(require("retrace.tools.check.portability").problems()) do
    if values.target == "linux" then
      log.warn(problem)
    else
      table.insert(problems, problem)
    end
  end
  for _, problem in ipairs(problems) do
    log.error(problem)
  end
  print(("Checked %s: %s."):format(counted(count, "file"), counted(#problems, "problem")))
  return #problems == 0 and 0 or 1
end

---@type retrace.Command
return {
  summary = "Validates every script, scene, prefab and asset without playing.",
  options = { limits.watchdog, limits.memory },
  run = run,
}
