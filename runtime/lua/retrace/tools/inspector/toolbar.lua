-- The bar along the top: time, picking, undo and saving.
local actions = require("retrace.tools.inspector.actions")
local document = require("retrace.scene.document")
local retrace = require("retrace.app.retrace")
local saving = require("retrace.tools.editing.saving")
local session = require("retrace.core.session")
local state = require("retrace.tools.inspector.state")
local undo = require("retrace.tools.editing.undo")

local SPEEDS = { ["0.1×"] = 0.1, ["0.25×"] = 0.25, ["0.5×"] = 0.5, ["1×"] = 1, ["2×"] = 2 }
local SPEED_NAMES = { "0.1×", "0.25×", "0.5×", "1×", "2×" }
local BUTTON = 30

local function tool(ui, label, action, options)
  options.hide_label, options.flat = true, true
  if ui:button(label, options) then
    state.act(action)
  end
end

---@param ui Ui
local function time_tools(ui)
  local held = session.is_held
  tool(
    ui,
    "Restart",
    retrace.restart,
    { icon = "restart", tooltip = "Restart the scene, with its tweaks (Shift+F5)" }
  )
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
local function edit_tools(ui)
  local tooltip = "Clicks go to the game. Switch on to select and move objects."
  if state.picks then
    tooltip = "Clicks select and move objects. Switch off to play with the mouse."
  end
  if
    ui:button("Select", { icon = "target", flat = true, selected = state.picks, tooltip = tooltip })
  then
    state.picks = not state.picks
  end
  tool(
    ui,
    "Undo",
    actions.undo,
    { icon = "undo", disabled = not undo.history().done[1], tooltip = "Undo (Ctrl+Z)" }
  )
  tool(
    ui,
    "Redo",
    actions.redo,
    { icon = "redo", disabled = not undo.history().undone[1], tooltip = "Redo (Ctrl+Shift+Z)" }
  )
end

---@param ui Ui
local function save_tools(ui)
  local count = #actions.pending()
  local status = count > 0 and saving.count_text(count) .. " unsaved" or ""
  local tooltip = count > 0 and actions.pending_summary() or nil
  ui:label(
    status .. "  ",
    { id = "unsaved", color = ui.theme.changed, align = "right", tooltip = tooltip }
  )
  if
    ui:button("Save", {
      icon = "save",
      primary = count > 0,
      tooltip = "Write the tweaks into the scene's file (Ctrl+S)",
    })
  then
    state.act(actions.save)
  end
  tool(ui, "Close", actions.toggle_open, { icon = "close", tooltip = "Close the inspector (F1)" })
end

---@param ui Ui
---@param title_width number
return function(ui, title_width)
  local columns =
    { title_width, BUTTON, BUTTON, BUTTON, BUTTON, 72, 12, 80, BUTTON, BUTTON, 1, 76, BUTTON }
  ui:row(columns, function()
    local scene = document.current
    ui:label(
      " " .. (scene and scene.name or ""),
      { bold = true, size = 15, tooltip = scene and scene.file }
    )
    time_tools(ui)
    ui:label("")
    edit_tools(ui)
    save_tools(ui)
  end)
end
