-- The inspector. It has a widget context and an `Input` of its own, outside the simulation, and runs
-- once a frame. It also runs for each key and click as that arrives, so that it knows there and then
-- whether to keep the event from the game and its recording.
local Ui = require("retrace.features.ui")
local actions = require("retrace.tools.inspector.actions")
local dialog = require("retrace.tools.inspector.dialog")
local display = require("retrace.features.display.window")
local docks = require("retrace.tools.inspector.docks")
local draw = require("retrace.features.display.draw_api")
local ffi = require("ffi")
local keys = require("retrace.tools.inspector.keys")
local lens = require("retrace.tools.inspector.lens")
local log = require("retrace.base.log")
local loop = require("retrace.app.loop")
local native = require("retrace.base.native")
local overlays = require("retrace.tools.inspector.overlays")
local paint = require("retrace.features.ui.kit.paint")
local performance = require("retrace.tools.inspector.performance")
local picking = require("retrace.tools.inspector.picking")
local preferences = require("retrace.tools.inspector.preferences")
local quitting = require("retrace.tools.inspector.quitting")
local screen = require("retrace.tools.inspector.screen")
local state = require("retrace.tools.inspector.state")
local sums = require("retrace.tools.inspector.sums")
local timeline = require("retrace.tools.inspector.timeline")
local timings = require("retrace.base.timings")
local undo = require("retrace.tools.editing.undo")
local vec = require("retrace.base.vec")

local C = native.C

local inspector = {}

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

inspector.ui, ui.work_out = ui, sums

---The part of the window that shows the world, and how the two lie to each other.
---@class retrace.Viewport
---@field box UiBox
---@field pointer retrace.Vec in the game's view
---@field pixel number one unit of the panels, in the world
---@field to_screen fun(point: retrace.Vec): retrace.Vec from the world to the panels' space

---@type retrace.Viewport
inspector.viewport = nil

---What the game's picture is to fill, in points, when that is not just its own view.
---@type UiBox?
inspector.area = nil

---@return retrace.Vec origin of the game's view in the window
---@return number zoom points for each of its pixels
local function view_place()
  local x, y = display.view_to_window(0, 0)
  return vec(x, y), math.max(1e-3, display.view_to_window(1, 0) - x)
end

---@return number
local function pixel()
  return scale / (select(2, view_place()) * lens.zoom())
end

---@param box UiBox
---@return retrace.Viewport
local function viewport_of(box)
  local origin, zoom = view_place()
  local function to_screen(point)
    return (origin + lens.to_view(point) * zoom) / scale
  end
  return { box = box, pointer = (pointer - origin) / zoom, pixel = pixel(), to_screen = to_screen }
end

---Has the game drawn in the part of the window that the panels leave.
---@param view UiBox
local function make_room(view)
  local x, y, width, height =
    view.x * scale, view.y * scale, view.width * scale, view.height * scale
  display.set_inset(
    x,
    y,
    ui.screen.width * scale - x - width,
    ui.screen.height * scale - y - height
  )
  inspector.area = state.is_editing and { x = x, y = y, width = width, height = height } or nil
end

-- Nothing that goes wrong in a tool may end the game, or lose its tweaks.
local function guarded(work, ...)
  local ok, problem = pcall(work, ...)
  if not ok then
    log.warn("inspector: " .. tostring(problem))
    state.say(tostring(problem), true)
  end
end

---@param viewport retrace.Viewport
local function run_panels(viewport)
  if state.is_editing then
    state.edit_mode.viewport(ui, viewport)
  elseif state.picks then
    picking.run(ui, viewport)
  end
  screen.panels(ui, viewport)
end

local function run_widgets()
  local width, height = display.window_size()
  scale = docks.scale(width, height)
  width, height = width / scale, height / scale
  moved.value.x, moved.value.y = pointer.x / scale, pointer.y / scale
  C.input_feed(input, moved)
  C.input_begin_tick(input)
  ui:begin(input.tick, width, height, timings.now())

  local saves, is_asking = keys.wants_save(ui), dialog.current ~= nil
  if ui.edit and (saves or ui.input:pressed("f4")) then
    ui.edit.finishing = true
  end
  local view = docks.view(width, height)
  make_room(view)
  local viewport = viewport_of(view)
  inspector.viewport = viewport
  if state.is_open then
    guarded(run_panels, viewport) -- by itself, so that a broken panel leaves Ctrl+S working
  end
  screen.notices(ui, view)
  if not is_asking then
    keys.take(ui)
  end
  if state.is_editing and not (is_asking or ui.popup_id) then
    state.edit_mode.take_keys(ui, viewport)
  end
  if saves then
    state.act(actions.save)
  end
  undo.gesture = ui.active and ui.press
  ui:finish()
  state.run_actions()
  undo.gesture = nil
end

local function is_over_panels()
  local width, height = display.window_size()
  local view, at = docks.view(width / scale, height / scale), pointer / scale
  local is_inside = at.x >= view.x
    and at.x < view.x + view.width
    and at.y >= view.y
    and at.y < view.y + view.height
  return state.is_editing or (state.is_open and not is_inside)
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
    claimed[code] = state.is_editing or used.hidden[ffi.string(C.input_button_name(code))] or false
    return claimed[code]
  elseif kind == C.INPUT_RELEASE or kind == C.INPUT_REPEAT then
    return claimed[code] or false
  elseif kind == C.INPUT_WHEEL then
    return used.hides_wheel
  end
  return used.hides_text or state.is_editing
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
  if not ui.active then
    preferences.store()
  end
  if state.is_editing then
    if not ui.active then
      guarded(state.edit_mode.catch_up)
    end
  elseif picking.is_dragging() then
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
    if state.is_editing then
      guarded(state.edit_mode.paint, pixel())
    end
    guarded(overlays.draw, pixel())
  end
end

function inspector.paint_panels()
  performance.end_drawing()
  guarded(paint_panels)
end

inspector.refuses_quit, inspector.refuses_end = quitting.refuses_close, quitting.refuses_end

---Gives the view back to the game's camera, for a last screenshot.
function inspector.stop()
  inspector.area = nil
  lens.reset()
end

return inspector
