-- Delve's actions, and which device each player is using.
local rt = require("retrace")

local controls = { MOVES = { "move_up", "move_left", "move_down", "move_right" } }

rt.input.bind("throw", { "mouse_left", "j", "pad_right_trigger", "pad_x" })
rt.input.bind("recall", { "mouse_right", "k", "pad_right_shoulder", "pad_b" })
rt.input.bind("hop", { "space", "pad_a", "pad_left_shoulder" })
rt.input.bind("dig", { "e", "l", "pad_y" })
rt.input.bind("rewind", { "left_shift", "pad_left_trigger" })

local latest = rt.shared("delve_controls", { device = "keyboard", has_mouse = false })

---Notes which device the first player last pressed. Call it once a tick.
function controls.watch()
  local button = rt.input.last_pressed()
  if button and rt.input.player(1).pressed(button) then
    latest.device = button:find("^pad") and "pad" or "keyboard"
    if rt.input.player(1).pressed("throw") then
      latest.has_mouse = button:find("^mouse") ~= nil
    end
  end
end

---Where the right stick or the mouse points, or nil if the player uses neither.
---@param player integer
---@param from retrace.Vec
---@return number? angle
function controls.aim(player, from)
  local input = rt.input.player(player)
  local x = input.axis("pad_aim_left", "pad_aim_right")
  local y = input.axis("pad_aim_up", "pad_aim_down")
  if x * x + y * y > 0.1 then
    return math.atan2(y, x)
  elseif player == 1 and latest.has_mouse then
    return (rt.input.pointer() - from):angle()
  end
  return nil
end

---@return string "keyboard" or "pad"
function controls.device()
  return latest.device
end

---@param action string
---@param device? string
---@return string
local function label_of(action, device)
  device = device or latest.device
  local label = rt.input.label(action, device) or "?"
  -- A gamepad's Back and Options are printed on it, and are not the menus' words.
  return rt.draw.escape(device == "pad" and label or rt.language.translate(label))
end

---What the first player moves with, in words.
---@return string
function controls.movement()
  if latest.device == "pad" then
    return rt.language.translate("Left stick")
  end
  local labels = {}
  for at, action in ipairs(controls.MOVES) do
    local keys = rt.input.bindings(action)
    local has_two_keys = keys[2] and not keys[2]:find("^pad")
    labels[at] = label_of(has_two_keys and keys[2] or action) -- the letter, and not the arrow
  end
  return table.concat(labels, " ")
end

---Some text in the player's language, with `{button}` naming an action's button.
---@param key string
---@param action string
---@param device? string by default the first player's
---@return string
function controls.prompt(key, action, device)
  return rt.language.translate(key, { button = label_of(action, device) })
end

return controls
