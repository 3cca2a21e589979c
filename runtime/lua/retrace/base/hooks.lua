-- Named moments that subsystems join, so that the core need not know of them.
-- docs/architecture.md lists the moments and their arguments.
local hooks = {}

---@type table<string, {run: function, order: number}[]>
local listeners = {}
local NONE = {}

---Listeners run by `order` (0), and then in the order in which they joined.
---@param moment string
---@param listener function
---@param order? number
function hooks.on(moment, listener, order)
  local list = listeners[moment] or {}
  listeners[moment] = list
  local entry = { run = listener, order = order or 0 }
  local at = #list + 1
  while at > 1 and list[at - 1].order > entry.order do
    at = at - 1
  end
  table.insert(list, at, entry)
end

---@param moment string
---@param ... any
function hooks.emit(moment, ...)
  local list = listeners[moment] or NONE
  for index = 1, #list do
    list[index].run(...)
  end
end

---Asks the listeners in turn, and returns the first answer that is not nil or false.
---@param moment string
---@param ... any
---@return any
function hooks.ask(moment, ...)
  local list = listeners[moment] or NONE
  for index = 1, #list do
    local answer = list[index].run(...)
    if answer then
      return answer
    end
  end
  return nil
end

-- One loop serves every listener, so compiling it would only breed side traces.
jit.off(hooks.emit)

return hooks
