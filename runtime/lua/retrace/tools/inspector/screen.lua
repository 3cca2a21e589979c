-- Lays the panels round the game's view, with messages and questions on top.
local actions = require("retrace.tools.inspector.actions")
local changes = require("retrace.tools.inspector.changes")
local console = require("retrace.tools.inspector.console")
local dialog = require("retrace.tools.inspector.dialog")
local docks = require("retrace.tools.inspector.docks")
local game_keys = require("retrace.tools.inspector.game_keys")
local measure = require("retrace.features.ui.kit.measure")
local overlays = require("retrace.tools.inspector.overlays")
local performance = require("retrace.tools.inspector.performance")
local properties = require("retrace.tools.inspector.properties")
local session = require("retrace.core.session")
local state = require("retrace.tools.inspector.state")
local timeline = require("retrace.tools.inspector.timeline")
local toolbar = require("retrace.tools.inspector.toolbar")
local tree = require("retrace.tools.inspector.tree")

local screen = {}

local BAR, PADDING, TAB_WIDTH = docks.BAR, 8, 98
local MESSAGE_SECONDS, PROBLEM_SECONDS, MESSAGE_WIDTH = 2.5, 7, 520

-- Which tab is in front, in each mode.
local tabs = { playing = "Console", editing = "Palette" }

---@param name string
local function show_tab(name)
  tabs[state.is_editing and "editing" or "playing"] = name
  docks.fold("bottom", false)
end

local function dock(ui, name, box, body)
  if box.width > 0 and box.height > 0 then
    box.hide_label, box.radius, box.padding, box.color = true, 0, PADDING, "#1c2836"
    ui:panel(name, box, function()
      body(ui, box.height - 2 * PADDING)
    end)
  end
end

local function objects_and_overlays(ui, height)
  tree(ui, height - overlays.ROWS * (ui.theme.row + ui.theme.gap) - 5)
  ui:separator()
  overlays.panel(ui)
end

---@param ui Ui
---@param name string
---@param count integer shown beside the name, unless it is 0
---@param is_front boolean
local function tab(ui, name, count, is_front)
  local item, theme = ui:area(name .. " tab", { height = 22 }), ui.theme
  local ink = (is_front or item.hovered) and theme.text or theme.dim
  local style = { color = count > 0 and theme.changed or ink, align = "center", bold = is_front }
  ui:paint_text(count > 0 and ("%s %d"):format(name, count) or name, item, style)
  if is_front then
    local line = { x = item.x, y = item.y + item.height, width = item.width, height = 2 }
    ui:paint_box(line, { fill = theme.accent, radius = 1 })
  end
  if item.clicked then
    show_tab(name)
  end
end

---@param ui Ui
---@param height number
---@param viewport retrace.Viewport
local function tabbed(ui, height, viewport)
  local front, count = tabs[state.is_editing and "editing" or "playing"], #actions.pending()
  local columns = { TAB_WIDTH, TAB_WIDTH, 1, TAB_WIDTH }
  if state.is_editing then
    table.insert(columns, 1, TAB_WIDTH)
  end
  ui:row(columns, function()
    if state.is_editing then
      tab(ui, "Palette", 0, front == "Palette")
    end
    tab(ui, "Console", console.unseen, front == "Console")
    tab(ui, "Changes", count, front == "Changes")
    ui:label("")
    if front == "Changes" and count > 0 and ui:button("Discard all", { height = 22 }) then
      state.act(changes.discard_all)
    end
  end)
  ui:space(0)
  local panels = { Console = console.panel, Changes = changes.panel }
  local room = height - ui.theme.row - 2 * ui.theme.gap
  if panels[front] then
    panels[front](ui, room)
  else
    state.edit_mode.palette(ui, room, viewport)
  end
end

---@param ui Ui
---@param viewport retrace.Viewport
local function panels_below(ui, viewport)
  local view = viewport.box
  local x, y, width = view.x, view.y + view.height, view.width
  dock(
    ui,
    "timeline",
    { x = x, y = y, width = width, height = docks.timeline_height() },
    timeline.panel
  )
  y = y + docks.timeline_height()
  local height, split = ui.screen.height - y, state.is_editing and 0 or math.floor(width * 0.4)
  dock(ui, "performance", { x = x, y = y, width = split, height = height }, performance.panel)
  dock(
    ui,
    "tabs",
    { x = x + split, y = y, width = width - split, height = height },
    function(_, room)
      tabbed(ui, room, viewport)
    end
  )
end

---@param ui Ui
---@param viewport retrace.Viewport
function screen.panels(ui, viewport)
  local width, height, view = ui.screen.width, ui.screen.height - BAR, viewport.box
  local right = view.x + view.width
  dock(ui, "toolbar", { x = 0, y = 0, width = width, height = BAR }, function()
    if toolbar(ui) then
      show_tab("Changes")
    end
  end)
  dock(ui, "tree", { x = 0, y = BAR, width = view.x, height = height }, objects_and_overlays)
  dock(ui, "object", { x = right, y = BAR, width = width - right, height = height }, properties)
  panels_below(ui, viewport)
  docks.splitters(ui, view)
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

---@param ui Ui
---@param view UiBox
local function show_paused(ui, view)
  local text = ("Paused. %sF6 plays on"):format(game_keys.has("f6") and "Ctrl+" or "")
  local width = measure.size(text, ui.theme.text_size, {}) + 44
  local box = { x = view.x + view.width - width - 10, y = view.y + 10, width = width, height = 28 }
  ui:paint_box(box, { fill = "#101820e0", outline = ui.theme.changed, radius = 14 })
  ui:paint_icon("pause", ui.inset(box, 6, width - 30), ui.theme.changed)
  ui:paint_text(text, ui.inset(box, 30, 4), {})
end

---What is shown whether the inspector is open or not.
---@param ui Ui
---@param view UiBox
function screen.notices(ui, view)
  if session.is_held and not state.is_editing then
    show_paused(ui, view)
  end
  timeline.progress(ui, view)
  show_message(ui, view)
  dialog.show(ui)
end

return screen
