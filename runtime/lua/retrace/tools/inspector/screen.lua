-- Lays the panels round the game's view, with messages and the question before quitting on top.
local actions = require("retrace.tools.inspector.actions")
local console = require("retrace.tools.inspector.console")
local measure = require("retrace.features.ui.kit.measure")
local overlays = require("retrace.tools.inspector.overlays")
local performance = require("retrace.tools.inspector.performance")
local properties = require("retrace.tools.inspector.properties")
local saving = require("retrace.tools.editing.saving")
local settings = require("retrace.scene.settings")
local state = require("retrace.tools.inspector.state")
local tick = require("retrace.app.tick")
local timeline = require("retrace.tools.inspector.timeline")
local toolbar = require("retrace.tools.inspector.toolbar")
local tree = require("retrace.tools.inspector.tree")

local screen = {}

local BAR, LEFT, RIGHT, LEAST_BOTTOM, PADDING = 40, 216, 350, 190, 8
local MESSAGE_SECONDS, PROBLEM_SECONDS, MESSAGE_WIDTH = 2.5, 7, 520

---Whether the window was asked to close with tweaks unsaved.
screen.asks_to_quit = false

---The part of the window that is left for the game.
---@param width number
---@param height number
---@return UiBox
function screen.view(width, height)
  if not state.is_open then
    return { x = 0, y = 0, width = width, height = height }
  end
  -- The panels below take what the view's proportions leave over.
  local size, room = settings.current.view.size, width - LEFT - RIGHT
  local fitted = math.min(math.ceil(room * size.y / size.x), height - 2 * BAR - LEAST_BOTTOM)
  return { x = LEFT, y = BAR, width = room, height = math.max(fitted, math.floor(height / 3)) }
end

local function dock(ui, name, box, body)
  box.hide_label, box.radius, box.padding, box.color = true, 0, PADDING, "#1c2836"
  ui:panel(name, box, function()
    body(ui, box.height - 2 * PADDING)
  end)
end

local function objects_and_overlays(ui, height)
  tree(ui, height - overlays.ROWS * (ui.theme.row + ui.theme.gap) - 5)
  ui:separator()
  overlays.panel(ui)
end

---@param ui Ui
---@param view UiBox
function screen.panels(ui, view)
  local width, height = ui.screen.width, ui.screen.height
  local below, split = view.y + view.height, math.floor(view.width * 0.42)
  local bottom = height - below - BAR
  dock(ui, "toolbar", { x = 0, y = 0, width = width, height = BAR }, function()
    toolbar(ui, LEFT - PADDING)
  end)
  dock(ui, "tree", { x = 0, y = BAR, width = LEFT, height = height - BAR }, objects_and_overlays)
  dock(
    ui,
    "object",
    { x = width - RIGHT, y = BAR, width = RIGHT, height = height - BAR },
    properties
  )
  dock(ui, "timeline", { x = LEFT, y = below, width = view.width, height = BAR }, timeline.panel)
  dock(
    ui,
    "performance",
    { x = LEFT, y = below + BAR, width = split, height = bottom },
    performance.panel
  )
  dock(
    ui,
    "console",
    { x = LEFT + split, y = below + BAR, width = view.width - split, height = bottom },
    console
  )
end

---@param ui Ui
---@param view UiBox
local function show_message(ui, view)
  local message, theme = state.message, ui.theme
  if
    not message
    or ui.time - message.time > (message.is_problem and PROBLEM_SECONDS or MESSAGE_SECONDS)
  then
    return
  end
  local text, room = message.text:sub(1, 1000), math.min(MESSAGE_WIDTH, view.width - 48)
  local width, height = measure.size(text, theme.text_size, {}, room)
  local x, y = view.x + (view.width - width) / 2, view.y + view.height - height - 24
  local outline = message.is_problem and theme.danger or theme.accent
  ui:paint_box(
    { x = x - 12, y = y - 8, width = width + 24, height = height + 16 },
    { fill = "#101820f0", outline = outline, radius = 8 }
  )
  ui:paint_text(text, { x = x, y = y, width = room, height = height }, { wrap = true })
end

local function save_and_quit()
  tick.wants_quit, screen.asks_to_quit = actions.save(), false
end

---@param ui Ui
local function ask_before_quitting(ui)
  local options = {
    x = ui.screen.width / 2,
    y = ui.screen.height / 2,
    width = 420,
    anchor = { 0.5, 0.5 },
    modal = true,
    padding = 18,
  }
  options.id = "quit"
  ui:panel(saving.count_text(#actions.pending()) .. " unsaved", options, function()
    ui:label(actions.pending_summary(), { wrap = true, color = ui.theme.changed })
    ui:space(8)
    ui:row(3, function()
      if ui:button("Save and quit", { primary = true }) then
        state.act(save_and_quit)
      end
      if ui:button("Quit anyway") then
        tick.wants_quit = true
      end
      if ui:button("Cancel", { shortcut = "escape" }) then
        screen.asks_to_quit = false
      end
    end)
  end)
end

---What is shown whether the inspector is open or not.
---@param ui Ui
---@param view UiBox
function screen.notices(ui, view)
  timeline.progress(ui, view)
  show_message(ui, view)
  if screen.asks_to_quit then
    ask_before_quitting(ui)
  end
end

return screen
