-- rt.window: the game's window. With none open, setting a field does no harm.
local camera = require("retrace.features.display.camera")
local display = require("retrace.features.display.window")
local effects = require("retrace.core.sim.effects")
local manifest = require("retrace.core.manifest")
local phase = require("retrace.core.sim.phase")
local settable = require("retrace.features.display.settable")
local tables = require("retrace.base.tables")

---@class retrace.window
---@field title string
---@field fullscreen boolean F11 and Alt+Enter change it too
---@field cursor "arrow"|"text"|"hand"|"crosshair"|"resize_x"|"none"
local window = {}

local title, cursor = nil, "arrow"

---The view's size. It is the scene's, however large the window is.
---@return integer width
---@return integer height
function window.size()
  return camera.view_size()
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
      if phase.is_painting then
        return display.is_fullscreen()
      end
      return effects.read("fullscreen", display.is_fullscreen)
    end,
    set = display.set_fullscreen,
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
