-- The bar along the top: the mode, its tools, undo and saving.
local actions = require("retrace.tools.inspector.actions")
local docks = require("retrace.tools.inspector.docks")
local document = require("retrace.scene.document")
local session = require("retrace.core.session")
local state = require("retrace.tools.inspector.state")
local undo = require("retrace.tools.editing.undo")

local SPEEDS = { ["0.1×"] = 0.1, ["0.25×"] = 0.25, ["0.5×"] = 0.5, ["1×"] = 1, ["2×"] = 2 }
local SPEED_NAMES = { "0.1×", "0.25×", "0.5×", "1×", "2×" }
local BUTTON, FOLD, TITLE, MODE_TOOLS = 30, 22, 196, 330

local function tool(ui, label, action, options)
  options.hide_label, options.flat = true, true
  if ui:button(label, options) then
    state.act(action)
  end
end

---@param ui Ui
local function time_tools(ui)
  local held = session.is_held
  local tooltip = "Restart the scene, with its tweaks (Shift+F5)"
  tool(ui, "Restart", actions.restart, { icon = "restart", tooltip = tooltip })
  tool(ui, "Step back", actions.step_back, { icon = "step_back", tooltip = "One tick back (F7)" })
  tool(ui, "Pause", actions.toggle_hold, {
    icon = held and "play" or "pause",
    selected = held,
    tooltip = held and "Play on from here (F6)" or "Pause (F6)",
  })
  tool(ui, "Step", actions.step, { icon = "step", tooltip = "One tick on (F8)" })
  local options = { hide_label = true, tooltip = "Slow motion" }
  local speed, changed = ui:dropdown("Speed", session.speed .. "×", SPEED_NAMES, options)
  if changed then
    session.speed = SPEEDS[speed]
  end
end

---@param ui Ui
local function select_switch(ui)
  local options = { icon = "target", flat = true, selected = state.picks }
  options.tooltip = "Clicks go to the game. Switch on to select and move objects."
  if state.picks then
    options.tooltip = "Clicks select and move objects. Switch off to play with the mouse."
  end
  if ui:button("Select", options) then
    state.picks = not state.picks
  end
end

---@param ui Ui
local function mode_tools(ui)
  local options = { id = "mode", icon = "pencil", disabled = not state.edit_mode }
  options.tooltip = "Edit the scene as it is authored (F4)"
  if state.is_editing then
    options.icon, options.primary, options.tooltip = "play", true, "Play the scene (F4)"
  end
  if ui:button(state.is_editing and "Play" or "Edit", options) then
    state.act(actions.switch_mode)
  end
  if state.is_editing then
    state.edit_mode.toolbar(ui)
    return
  end
  ui:row({ BUTTON, BUTTON, BUTTON, BUTTON, 72, 80 }, function()
    time_tools(ui)
    select_switch(ui)
  end)
end

---@param ui Ui
---@param label string
---@param step retrace.UndoStep?
---@param chord string
local function history_tool(ui, label, step, chord)
  local tooltip = ("%s %s (%s)"):format(label, step and step.label or "nothing", chord)
  local options = { icon = label:lower(), disabled = not step, tooltip = tooltip }
  tool(ui, label, actions[label:lower()], options)
end

---@param ui Ui
---@return boolean wants_list
local function save_tools(ui)
  local count = #actions.pending()
  local options = { id = "unsaved", flat = true, color = ui.theme.changed, disabled = count == 0 }
  options.tooltip = count > 0 and actions.pending_summary() or nil
  local wants_list = ui:button(count > 0 and count .. " unsaved" or "", options)
  options = { icon = "save", primary = count > 0 and not state.is_editing }
  options.tooltip = "Write the changes into their scenes and maps (Ctrl+S)"
  if ui:button("Save", options) then
    state.act(actions.save)
  end
  return wants_list
end

---@param ui Ui
---@return boolean wants_list whether the list of unsaved changes was asked for
return function(ui)
  local columns = { TITLE, 68, MODE_TOOLS, BUTTON, BUTTON, 1, 132, 70, FOLD, FOLD, FOLD, BUTTON }
  local scene, history, wants_list = document.current, undo.history(), false
  ui:row(columns, function()
    local options = { bold = true, size = 15, tooltip = scene and scene.file }
    ui:label(" " .. (scene and scene.name or ""), options)
    mode_tools(ui)
    history_tool(ui, "Undo", history.done[#history.done], "Ctrl+Z")
    history_tool(ui, "Redo", history.undone[#history.undone], "Ctrl+Shift+Z")
    ui:label("")
    wants_list = save_tools(ui)
    for _, side in ipairs({ "left", "bottom", "right" }) do
      docks.button(ui, side)
    end
    options = { icon = "close", disabled = state.is_editing, tooltip = "Close the inspector (F1)" }
    tool(ui, "Close", actions.toggle_open, options)
  end)
  return wants_list
end
