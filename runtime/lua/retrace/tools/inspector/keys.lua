-- The inspector's keys. One that the game uses is left to it, and the tool is then reached with Ctrl.
local actions = require("retrace.tools.inspector.actions")
local docks = require("retrace.tools.inspector.docks")
local game_keys = require("retrace.tools.inspector.game_keys")
local log = require("retrace.base.log")
local retrace = require("retrace.app.retrace")
local state = require("retrace.tools.inspector.state")

local keys = {}

local FUNCTION_KEYS = {
  { "f1", actions.toggle_open, does = "opens the inspector" },
  { "f4", actions.switch_mode, does = "switches to editing", when_editing = true },
  { "f5", retrace.request, does = "retraces", with_shift = actions.restart },
  { "f6", actions.toggle_hold, does = "pauses" },
  { "f7", actions.step_back, does = "steps back", repeats = true },
  { "f8", actions.step, does = "steps on", repeats = true },
}
local WHEN_OPEN = {
  { "ctrl+z", actions.undo },
  { "ctrl+shift+z", actions.redo },
  { "ctrl+y", actions.redo },
  { "ctrl+d", actions.duplicate },
  { "delete", actions.delete },
  { "ctrl+equals", docks.zoom, 1 },
  { "ctrl+minus", docks.zoom, -1 },
  { "ctrl+0", docks.zoom, 0 },
}

---@type table<string, true>
local explained = {}

---@param ui Ui
---@param key table
local function take_function_key(ui, key)
  local name, input = key[1], ui.input
  local is_the_games = not state.is_editing and game_keys.has(name)
  local prefix = (is_the_games or input:pressed_with(name, "ctrl")) and "ctrl+" or ""
  if key.with_shift and input:take_chord(prefix .. "shift+" .. name) then
    state.act(key.with_shift)
  elseif input:take_chord(prefix .. name) then
    state.act(key[2])
  elseif key.repeats and (input:holds("ctrl") or not is_the_games) and input:take(name, true) then
    state.act(key[2])
  elseif is_the_games and input:pressed(name) and not explained[name] then
    explained[name] = true
    log.note(("this game uses %s, so Ctrl+%s %s"):format(name:upper(), name:upper(), key.does))
  end
end

---While the mouse plays the game, so do the keys that the game has a use for.
---@param chord string
---@return boolean
local function is_free(chord)
  return state.is_editing or (state.is_open and state.picks) or not game_keys.has(chord)
end

---Whether Ctrl+S was pressed for the inspector. It works while text is being typed, too.
---@param ui Ui
---@return boolean
function keys.wants_save(ui)
  local has_use = state.is_open or actions.pending()[1] ~= nil
  return has_use and is_free("ctrl+s") and ui.input:take_chord("ctrl+s")
end

---@param ui Ui
function keys.take(ui)
  for _, key in ipairs(FUNCTION_KEYS) do
    if key.when_editing or not state.is_editing then
      take_function_key(ui, key)
    end
  end
  for _, key in ipairs(state.is_open and WHEN_OPEN or {}) do
    if is_free(key[1]) and ui:shortcut(key[1]) then
      state.act(key[2], key[3])
    end
  end
  if state.is_open and state.selected() and is_free("escape") and ui:shortcut("escape") then
    state.act(state.select, nil)
  end
end

return keys
