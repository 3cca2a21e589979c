-- The inspector. It has a widget context and an `Input` of its own, outside the simulation, and runs
-- once a frame. It also runs for each key and click as that arrives, so that it knows there and then
-- whether to keep the event from the game and its recording.
local Ui = require("retrace.features.ui")
local actions = require("retrace.tools.inspector.actions")
local display = require("retrace.features.display.window")
local draw = require("retrace.features.display.draw_api")
local ffi = require("ffi")
local lens = require("retrace.tools.inspector.lens")
local log = require("retrace.base.log")
local loop = require("retrace.app.loop")
local native = require("retrace.base.native")
local overlays = require("retrace.tools.inspector.overlays")
local paint = require("retrace.features.ui.kit.paint")
local performance = require("retrace.tools.inspector.performance")
local picking = require("retrace.tools.inspector.picking")
local retrace = require("retrace.app.retrace")
local screen = require("retrace.tools.inspector.screen")
local state = require("retrace.tools.inspector.state")
local timeline = require("retrace.tools.inspector.timeline")
local timings = require("retrace.base.timings")
local undo = require("retrace.tools.editing.undo")
local vec = require("retrace.base.vec")

local C = native.C

local inspector = {}

-- In a smaller window than this, the panels are scaled down to fit.
local LEAST_WIDTH, LEAST_HEIGHT = 1060, 560

local KEYS = {
  { "f1", actions.toggle_open },
  { "f5", retrace.request },
  { "shift+f5", retrace.restart },
  { "f6", actions.toggle_hold },
  { "f7", actions.step_back, repeats = true },
  { "f8", actions.step, repeats = true },
}
local KEYS_WHEN_OPEN = {
  { "ctrl+z", actions.undo },
  { "ctrl+shift+z", actions.redo },
  { "ctrl+y", actions.redo },
  { "ctrl+d", actions.duplicate },
  { "delete", actions.delete },
}

local clipboard = { get = display.clipboard, set = display.set_clipboard }
local ui = Ui.new(
  clipboard,
  { text_size = 13, row = 24, gap = 4, padding = 8, radius = 5, number_width = 56 }
)
local input, moved = native.new("Input"), native.new("InputEvent", C.INPUT_POINTER)
local scale = 1

-- The pointer is kept in window points, which hold still when the view moves under it.
local pointer = vec(-1, -1)

---@type table<integer, boolean> whether each button's press was kept from the game
local claimed = {}

inspector.ui = ui

---@return retrace.Vec origin of the game's view in the window
---@return number zoom points for each of its pixels
local function view_place()
  local x, y = display.view_to_window(0, 0)
  return vec(x, y), math.max(1e-3, display.view_to_window(1, 0) - x)
end

---One point of the screen, in the world.
local function pixel()
  return 1 / (select(2, view_place()) * lens.zoom())
end

local function take_keys()
  for _, key in ipairs(KEYS) do
    if ui.input:take_chord(key[1]) or (key.repeats and ui.input:take(key[1], true)) then
      state.act(key[2])
    end
  end
  for _, key in ipairs(state.is_open and KEYS_WHEN_OPEN or {}) do
    if ui:shortcut(key[1]) then
      state.act(key[2])
    end
  end
  if state.is_open and state.selected() and ui:shortcut("escape") then
    state.act(state.select, nil)
  end
end

local function run_widgets()
  local width, height = display.window_size()
  scale = math.min(1, width / LEAST_WIDTH, height / LEAST_HEIGHT)
  width, height = width / scale, height / scale
  moved.value.x, moved.value.y = pointer.x / scale, pointer.y / scale
  C.input_feed(input, moved)
  C.input_begin_tick(input)
  ui:begin(input.tick, width, height, timings.now())

  -- While it is closed and has nothing to save, Ctrl+S is the game's.
  local saves = (state.is_open or actions.pending()[1]) and ui.input:take_chord("ctrl+s")
  if saves and ui.edit then
    ui.edit.finishing = true
  end
  local view = screen.view(width, height)
  if state.is_open then
    if state.picks then
      local origin, zoom = view_place()
      picking.run(ui, view, (pointer - origin) / zoom, pixel())
    end
    screen.panels(ui, view)
  end
  screen.notices(ui, view)
  take_keys()
  if saves then
    state.act(actions.save)
  end
  undo.gesture = ui.active and ui.press
  ui:finish()
  display.set_inset(
    view.x * scale,
    view.y * scale,
    (width - view.x - view.width) * scale,
    (height - view.y - view.height) * scale
  )
  state.run_actions()
  undo.gesture = nil
end

-- Nothing that goes wrong in a tool may end the game, or lose its tweaks.
local function guarded(work, ...)
  local ok, problem = pcall(work, ...)
  if not ok then
    log.warn("inspector: " .. tostring(problem))
    state.say(tostring(problem), true)
  end
end

local function is_over_panels()
  local width, height = display.window_size()
  local view, at = screen.view(width / scale, height / scale), pointer / scale
  local is_inside = at.x >= view.x
    and at.x < view.x + view.width
    and at.y >= view.y
    and at.y < view.y + view.height
  return state.is_open and not is_inside
end

---Whether the inspector takes an event, which the game then never sees.
---@param event any an `InputEvent`
---@return boolean is_claimed
function inspector.claims(event)
  local kind, code, used = event.kind, event.code, ui.input
  if kind == C.INPUT_POINTER then
    pointer = vec(display.view_to_window(event.value.x, event.value.y))
    return ui.active ~= nil or is_over_panels()
  elseif kind == C.INPUT_LABEL then
    C.input_feed(input, event)
    return false
  elseif kind == C.INPUT_AXIS or kind == C.INPUT_PAD or kind == C.INPUT_FOCUS then
    return false
  end
  C.input_feed(input, event)
  guarded(run_widgets)
  if kind == C.INPUT_PRESS then
    claimed[code] = used.hidden[ffi.string(C.input_button_name(code))] or false
    return claimed[code]
  elseif kind == C.INPUT_RELEASE or kind == C.INPUT_REPEAT then
    return claimed[code] or false
  elseif kind == C.INPUT_WHEEL then
    return used.hides_wheel
  end
  return used.hides_text
end

local had_cursor = false

local function update_devices()
  local item = ui.by_id[ui.active] or ui.hot
  if item or had_cursor then
    display.set_cursor(item and item.cursor or "arrow")
  end
  had_cursor = item ~= nil
  local caret = ui.edit and ui.edit.caret_box
  if caret then
    local origin, zoom = view_place()
    local at = (vec(caret.x, caret.y) * scale - origin) / zoom
    display.set_text_area(at.x, at.y, 1, caret.height * scale / zoom)
  end
end

---Its turn in each frame.
function inspector.run()
  performance.begin_frame()
  guarded(run_widgets)
  update_devices()
  if picking.is_dragging() then
    timeline.catch_up("object")
  elseif ui.active then
    timeline.catch_up("widget")
  else
    timeline.catch_up(nil)
  end
  lens.yield_to_play()
end

local function paint_panels()
  draw.push(0, 0, 0, scale)
  paint(ui)
  draw.pop()
end

inspector.begin_drawing = performance.begin_drawing

function inspector.paint_world()
  -- A screenshot has no tools in it.
  if state.is_open and loop.is_running() then
    guarded(overlays.draw, pixel())
  end
end

function inspector.paint_panels()
  performance.end_drawing()
  guarded(paint_panels)
end

---With unsaved tweaks, the first request to quit is only asked about.
---@return boolean
function inspector.refuses_quit()
  if screen.asks_to_quit or not actions.pending()[1] then
    return false
  end
  screen.asks_to_quit = true
  log.note("there are unsaved tweaks; close the window again to quit without them")
  return true
end

---Gives the view back to the game's camera, for a last screenshot.
function inspector.stop()
  lens.reset()
end

return inspector
