-- Diagnostics, which all go to stderr.
local log = {}

local warned = {}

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
