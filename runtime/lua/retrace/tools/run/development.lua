-- The tools of a development run, and their turns in each frame. A release never loads this.
local banner = require("retrace.tools.run.banner")
local control = require("retrace.tools.run.control")
local session = require("retrace.core.session")
local watch = require("retrace.tools.run.watch")

---@class retrace.Development
local development = {}

---The inspector, in a run that has a window.
local inspector

---Starts the tools.
---@param overlays retrace.Overlays gains what they paint
function development.start(overlays)
  overlays.view = banner
  control.start()
  if session.has_window then
    inspector = require("retrace.tools.inspector")
    overlays.world, overlays.window = inspector.paint_world, inspector.paint_panels
    function overlays.area()
      return inspector.area
    end
    require("retrace.tools.inspector.preferences").load()
    require("retrace.tools.inspector.console").listen()
    require("retrace.tools.edit_mode").install(session.options.edit)
  end
  watch.start()
end

---Whether a tool takes this event, which the game then never sees.
---@param event any an `InputEvent`
---@return boolean
function development.claims(event)
  return inspector ~= nil and inspector.claims(event)
end

---Whether a tool's field is being typed in.
---@return boolean
function development.is_typing()
  return inspector ~= nil and inspector.ui.edit ~= nil
end

---Whether a tool wants the window to stay open.
---@return boolean
function development.refuses_quit()
  return inspector ~= nil and inspector.refuses_quit()
end

---Whether a tool wants a game that has ended itself to stay.
---@return boolean
function development.refuses_end()
  return inspector ~= nil and inspector.refuses_end()
end

development.has_unsaved = control.has_unsaved

function development.begin_frame()
  watch.run() -- first, so that the others see the files as they are now
  control.run()
  if inspector then
    inspector.run()
  end
end

function development.begin_drawing()
  if inspector then
    inspector.begin_drawing()
  end
end

function development.stop()
  control.stop()
  if inspector then
    inspector.stop()
  end
end

return development
