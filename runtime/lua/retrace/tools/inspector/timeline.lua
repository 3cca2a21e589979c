-- The scene's past as a track to scrub along, and retracing: on request, or after each change.
local actions = require("retrace.tools.inspector.actions")
local clock = require("retrace.core.sim.clock")
local hooks = require("retrace.base.hooks")
local numbers = require("retrace.base.numbers")
local retrace = require("retrace.app.retrace")
local state = require("retrace.tools.inspector.state")
local timings = require("retrace.base.timings")

local timeline = {}

-- A retrace that is quicker than this keeps up with a slider that is being dragged. A slower
-- one waits for the slider to rest.
local QUICK_SECONDS, REST_SECONDS = 0.08, 0.2
local MARK_SPACING = 24

local is_automatic, is_stale = false, false
local began, last_seconds, changed_at = 0, 0, 0

---Where the head is held, while it is being dragged.
---@type integer?
local scrubbed

local function time_text(ticks)
  return ("%d:%05.2f"):format(math.floor(ticks / 3600), ticks % 3600 / 60)
end

---@param ui Ui
local function paint_track(ui, track, span, at)
  local theme, middle = ui.theme, track.y + math.floor(track.height / 2)
  local x = track.x + (span > 0 and at / span or 1) * track.width
  local step = 60
  while span > 0 and step / span * track.width < MARK_SPACING do
    step = step * 5
  end
  ui:paint_box(
    { x = track.x, y = middle - 3, width = track.width, height = 6 },
    { fill = theme.line, radius = 3 }
  )
  ui:paint_box(
    { x = track.x, y = middle - 3, width = x - track.x, height = 6 },
    { fill = theme.timeless, radius = 3 }
  )
  for mark = step, span - 1, step do
    ui:paint_box(
      { x = track.x + mark / span * track.width, y = middle + 6, width = 1, height = 4 },
      { fill = theme.faint, radius = 0 }
    )
  end
  ui:paint_box(
    { x = x - 3, y = middle - 9, width = 6, height = 18 },
    { fill = theme.text, radius = 3 }
  )
end

---@param ui Ui
local function scrubber(ui, first, last)
  local item = ui:area("Timeline", {
    tooltip = "Drag to any moment since the scene began. Playing on from there replaces what came after.",
  })
  local track = ui.inset(item, 6)
  item.cursor = "resize_x"
  if item.held then
    local fraction = numbers.clamp((ui.input.x - track.x) / track.width, 0, 1)
    local target = first + math.floor(fraction * (last - first) + 0.5)
    if target ~= scrubbed then
      state.act(actions.seek, target)
    end
    scrubbed = target
  else
    scrubbed = nil
  end
  paint_track(ui, track, last - first, (scrubbed or clock.tick) - first)
end

---@param ui Ui
function timeline.panel(ui)
  local first, last = retrace.range()
  ui:row({ 124, 1, 86, 58 }, function()
    local text = time_text(clock.tick - first) .. " / " .. time_text(last - first)
    ui:label(
      text,
      { id = "time", mono = true, size = 12, color = ui.theme.dim, tooltip = "Tick " .. clock.tick }
    )
    scrubber(ui, first, last)
    local tooltip =
      "Play the same input again from the start, with the code and values as they are now (F5)"
    if ui:button("Retrace", { icon = "restart", color = ui.theme.timeless, tooltip = tooltip }) then
      state.act(retrace.request)
    end
    is_automatic = ui:checkbox(
      "Auto",
      is_automatic,
      { tooltip = "Retrace after every tweak and every saved file" }
    )
  end)
end

---Shown over the view while a long retrace runs, whether the inspector is open or not.
---@param ui Ui
---@param view UiBox
function timeline.progress(ui, view)
  local progress = retrace.progress()
  if not progress then
    return
  end
  local options = {
    x = view.x + view.width / 2,
    y = view.y + 16,
    width = 360,
    height = 40,
    anchor = { 0.5, 0 },
    hide_label = true,
  }
  ui:panel("Retracing", options, function()
    ui:row({ 72, 1, 70 }, function()
      ui:label("Retracing")
      local bar = ui.inset(ui:place({}), 0, 6, 9)
      ui:paint_box(bar, { fill = ui.theme.line, radius = 3 })
      ui:paint_box(
        ui.inset(bar, 0, bar.width * (1 - progress)),
        { fill = ui.theme.timeless, radius = 3 }
      )
      if ui:button("Cancel", { shortcut = "escape" }) then
        state.act(actions.cancel_retrace)
      end
    end)
  end)
end

---Starts the automatic retrace, if one is due.
---@param dragging "widget"|"object"|nil
function timeline.catch_up(dragging)
  local would_lag = last_seconds > QUICK_SECONDS and timings.now() - changed_at < REST_SECONDS
  local waits = dragging == "object" or (dragging and would_lag)
  if is_stale and not waits then
    is_stale = false
    retrace.request()
  end
end

for _, notice in ipairs({ "tweaked", "edited", "reloaded" }) do
  hooks.on(notice, function()
    is_stale, changed_at = is_automatic and not state.is_editing, timings.now()
  end)
end

hooks.on("retrace_started", function()
  began = timings.now()
end)

hooks.on("retrace_finished", function()
  last_seconds = timings.now() - began
end)

return timeline
