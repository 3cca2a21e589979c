-- Changes the buttons that an action has on one kind of device, and leaves the other kind alone.
local rebinding = {}

---@alias DeviceKind "keyboard"|"pad"

---@param button string
---@return DeviceKind
function rebinding.kind_of(button)
  return button:find("^pad%d?_") and "pad" or "keyboard"
end

---@param input retrace.input|retrace.PlayerInput
---@param action string
---@param kind DeviceKind
---@return string[] on_that_kind
---@return string[] others
function rebinding.split(input, action, kind)
  local own, others = {}, {}
  for _, button in ipairs(input.bindings(action)) do
    table.insert(rebinding.kind_of(button) == kind and own or others, button)
  end
  return own, others
end

---@param input retrace.input|retrace.PlayerInput
---@param action string
---@param kind DeviceKind
---@param buttons string[]
local function replace(input, action, kind, buttons)
  local _, others = rebinding.split(input, action, kind)
  input.bind(action, table.move(others, 1, #others, #buttons + 1, buttons))
end

---@param buttons string[]
---@param unwanted string
---@return string[]
local function without(buttons, unwanted)
  local rest = {}
  for _, button in ipairs(buttons) do
    if button ~= unwanted then
      table.insert(rest, button)
    end
  end
  return rest
end

---@param button string
---@return boolean
local function is_stick(button)
  return (button:find("^pad%d?_stick_") or button:find("^pad%d?_aim_")) ~= nil
end

---What an action has once this button is chosen for it. One that it had already just comes first.
---A stick replaces only a stick, and any other button leaves a stick alone.
---@param old string[]
---@param button string
---@return string[]
local function with_choice(old, button)
  local buttons, others = { button }, without(old, button)
  for _, other in ipairs(others) do
    if #others < #old or is_stick(other) ~= is_stick(button) then
      table.insert(buttons, other)
    end
  end
  return buttons
end

---Gives an action this button, and takes it from the others. One that would be left with none gets
---the action's old button, so that no part of the game goes out of reach.
---@param input retrace.input|retrace.PlayerInput
---@param action string
---@param button string
---@param all_actions string[]
function rebinding.assign(input, action, button, all_actions)
  local kind = rebinding.kind_of(button)
  local old = rebinding.split(input, action, kind)
  local was_shared = #without(old, button) < #old -- as Up may both jump and climb
  for _, other in ipairs(was_shared and {} or all_actions) do
    local theirs = rebinding.split(input, other, kind)
    local rest = without(theirs, button)
    if #rest < #theirs then
      replace(input, other, kind, rest[1] and rest or { old[1] })
    end
  end
  replace(input, action, kind, with_choice(old, button))
end

return rebinding
