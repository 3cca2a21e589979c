-- Diagnostics, which all go to stderr.
local hooks = require("retrace.base.hooks")

local log = {}

local warned = {}

hooks.on("spec_file_ended", function()
  warned = {}
end)

---Is given each message too.
---@type fun(message: string)?
log.listener = nil

---@param message string
function log.note(message)
  io.stderr:write("retrace: " .. message .. "\n")
  if log.listener then
    log.listener(message)
  end
end

---@param message string
function log.error(message)
  log.note("error: " .. message)
end

---Says it the first time only.
---@param message string
function log.warn(message)
  if not warned[message] then
    warned[message] = true
    log.note("warning: " .. message)
  end
end

return log
