-- rt.window: the game's window. With none open, setting a field does no harm.
local camera = require("retrace.features.display.camera")
local display = require("retrace.features.display.window")
local effects = require("retrace.core.sim.effects")
local hooks = require("retrace.base.hooks")
local manifest = require("retrace.core.manifest")
local numbers = require("retrace.base.numbers")
local phase = require("retrace.core.sim.phase")
local raise = require("retrace.base.raise")
local settable = require("retrace.features.display.settable")
local tables = require("retrace.base.tables")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

---@class retrace.window
---@field title string
---@field fullscreen boolean F11 and Alt+Enter change it too
---@field vsync boolean whether frames wait for the screen's refresh
---@field cursor "arrow"|"text"|"hand"|"crosshair"|"resize_x"|"none"
local window = {}

local title, cursor = nil, "arrow"

hooks.on("spec_file_ended", function()
  title, cursor = nil, "arrow"
end)

---The view's size. It is the scene's, however large the window is.
---@return integer width
---@return integer height
function window.size()
  return camera.view_size()
end

---Play is told through the recording, so that a replay on another screen does the same.
---@param label string
---@param read fun(): any
---@return any
local function ask_window(label, read)
  if phase.is_painting then
    return read()
  end
  return effects.read(label, read)
end

---The window's own size, in the system's points.
---@return number width
---@return number height
function window.actual_size()
  local size = vec.from(ask_window("window size", function()
    return { display.window_size() }
  end))
  return size.x, size.y
end

---Changes the window's own size, as far as the screen allows. The view is scaled to fit.
---@param width number
---@param height number
function window.resize(width, height)
  if
    not (numbers.is_finite(width) and numbers.is_finite(height) and width >= 1 and height >= 1)
  then
    raise("resize: %s", wording.expected("a width and a height of at least 1", { width, height }))
  elseif not effects.is_retracing then
    display.resize(width, height)
  end
end

settable(window, "rt.window", {
  title = {
    declared = "",
    get = function()
      return title or manifest.values.title
    end,
    set = function(value)
      title = value
      display.set_title(value)
    end,
  },
  fullscreen = {
    declared = false,
    get = function()
      return ask_window("fullscreen", display.is_fullscreen)
    end,
    set = display.set_fullscreen,
  },
  vsync = {
    declared = true,
    get = function()
      return ask_window("vsync", display.has_vsync)
    end,
    set = display.set_vsync,
  },
  cursor = {
    declared = { default = "arrow", options = tables.keys(display.CURSORS) },
    get = function()
      return cursor
    end,
    set = function(value)
      cursor = value
      display.set_cursor(value)
    end,
  },
})

return window
