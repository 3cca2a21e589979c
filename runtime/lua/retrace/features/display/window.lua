-- The window, its devices and its frames. OpenGL starts only when something is to be drawn.
local camera = require("retrace.features.display.camera")
local canvas = require("retrace.features.display.canvas")
local canvases = require("retrace.features.display.canvases")
local ffi = require("ffi")
local files = require("retrace.base.files")
local frame = require("retrace.features.display.frame")
local hooks = require("retrace.base.hooks")
local icon = require("retrace.features.display.icon")
local log = require("retrace.base.log")
local native = require("retrace.base.native")
local numbers = require("retrace.base.numbers")
local settings = require("retrace.scene.settings")
local shaders = require("retrace.features.display.shaders")

native.include("platform/devices.h")
local C = native.C

local display = {}

---The C `Cursor` for each name.
display.CURSORS = {
  arrow = C.CURSOR_ARROW,
  text = C.CURSOR_TEXT,
  hand = C.CURSOR_HAND,
  crosshair = C.CURSOR_CROSSHAIR,
  resize_x = C.CURSOR_RESIZE_X,
  none = C.CURSOR_NONE,
}

-- An offscreen window has no devices.
local window, devices, renderer
local event, letterbox = native.new("InputEvent"), native.new("Letterbox")
local clipboard, cursor = "", "arrow"
local has_drawn = false
local has_vsync = true
---@type integer[]? the size that was last asked for
local wanted_size

hooks.on("spec_file_ended", function()
  clipboard, has_vsync, wanted_size = "", true, nil
end)

---The most points that a window may have on a side.
display.LARGEST = 16384

---Whether there is a screen to open a window on.
---@return boolean
function display.available()
  return not window and C.window_display_exists() or devices ~= nil
end

function display.close()
  shaders.unload_all()
  canvases.wipe_all()
  if renderer then
    C.renderer_destroy(renderer)
  end
  if devices then
    C.devices_close(devices)
  end
  if window then
    C.window_close(window)
  end
  window, devices, renderer, has_drawn = nil, nil, nil, false
end

---@param opened any a `Window *`, which may be NULL
---@return true?
---@return string? problem
local function start_drawing(opened)
  window = opened ~= nil and opened or nil
  local created = window and C.renderer_create(C.window_find_gl, native.error)
  if created == nil then
    local problem = native.error_message()
    display.close()
    return nil, problem
  end
  renderer = created
  return true
end

local function show_icon()
  local image, problem = icon.load()
  if image then
    C.window_set_icon(window, image.pixels, image.width, image.height)
  elseif problem then
    log.warn(problem)
  end
end

---Opens a window for the current scene's view.
---@param title string
---@param options? {vsync: boolean?, size: retrace.Vec?} `size` is for a scene that is yet to start
---@return true?
---@return string? problem
function display.open(title, options)
  display.close()
  options = options or {}
  local size = options.size or settings.current.view.size
  local ok, problem =
    start_drawing(C.window_open(title, size.x, size.y, options.vsync ~= false, native.error))
  devices = ok and C.devices_open(window) or nil
  has_vsync = options.vsync ~= false
  if ok then
    show_icon()
  end
  return ok, problem
end

---The renderer, which is started with no window if need be.
---@return any renderer nil if OpenGL cannot be had
---@return string? problem
function display.renderer()
  if renderer then
    return renderer
  end
  local _, problem = start_drawing(C.window_open_offscreen(native.error))
  return renderer, problem
end

---Where the view lies in the window. With no window, it is the whole of one of its own size.
---@return any box a `Letterbox`
local function fit_view()
  local width, height = camera.view_size()
  if not devices then
    return C.letterbox_fit(width, height, width, height, false)
  end
  C.window_set_view(window, width, height, settings.current.view.integer_scale)
  C.window_letterbox(window, letterbox)
  return letterbox
end

---Hands over each `InputEvent` that has come since the last call.
---@param on_event fun(event: any)
---@return boolean quit_requested
function display.poll(on_event)
  fit_view()
  if has_drawn then
    C.devices_watch_gamepads(devices)
  end
  while C.devices_next(devices, event) do
    on_event(event)
  end
  return C.devices_take_quit(devices)
end

---Draws a frame and shows it, unless the window is hidden.
---@param alpha number 0 for the start of the last tick, and 1 for its end
---@param overlays retrace.Overlays
function display.frame(alpha, overlays)
  if C.window_is_hidden(window) then
    return
  end
  local box = fit_view()
  C.renderer_begin(renderer, box.window_width, box.window_height)
  frame.paint(renderer, box, alpha, overlays)
  C.window_present(window)
  has_drawn = true
end

---Draws the last tick at the view's size, with or without a window.
---@param overlays? retrace.Overlays
---@return any image a C `Image`, or nil
---@return string? problem
function display.capture(overlays)
  if canvas.renderer then
    return nil, "a screenshot cannot be taken while a frame is being painted"
  end
  local started, problem = display.renderer()
  if not started then
    return nil, problem
  end
  local width, height = camera.view_size()
  if not C.renderer_begin_offscreen(renderer, width, height, native.error) then
    return nil, native.error_message()
  end
  frame.paint(renderer, C.letterbox_fit(width, height, width, height, false), 1, overlays or {})
  local image = ffi.gc(native.new("Image"), C.image_free)
  C.renderer_read(renderer, image)
  return image
end

---Writes that as a PNG file.
---@param path string absolute
---@param overlays retrace.Overlays
---@return true?
---@return string? problem
function display.screenshot(path, overlays)
  local image, problem = display.capture(overlays)
  if not image then
    return nil, ("cannot draw %s: %s"):format(path, problem)
  end
  local png = native.new("Bytes")
  C.image_encode_png(image, png)
  C.image_free(image)
  local ok, reason = files.write(path, native.take_string(png.data, png.size) or "")
  return ok, reason and ("cannot write %s: %s"):format(path, reason)
end

---Keeps the view clear of the window's edges by these many points, to leave room for tools.
---@param left number
---@param top number
---@param right number
---@param bottom number
function display.set_inset(left, top, right, bottom)
  if devices then
    C.window_set_inset(window, left, top, right, bottom)
  end
end

---@return number width in points
---@return number height
function display.window_size()
  local box = fit_view()
  return box.window_width / box.density, box.window_height / box.density
end

---@param x number
---@param y number
---@return number x in points
---@return number y
function display.view_to_window(x, y)
  local box, width, height = fit_view(), camera.view_size()
  return (box.x + x * box.width / width) / box.density,
    (box.y + y * box.height / height) / box.density
end

---With no window, the clipboard is this process's own.
---@return string
function display.clipboard()
  return devices and ffi.string(C.window_clipboard(window)) or clipboard
end

---@param text string
function display.set_clipboard(text)
  clipboard = text
  if devices then
    C.window_set_clipboard(text)
  end
end

---Tells the input method where in the view text is being typed.
---@param x number
---@param y number
---@param width number
---@param height number
function display.set_text_area(x, y, width, height)
  if devices then
    C.window_set_text_area(window, x, y, width, height)
  end
end

---@param name string a key of `display.CURSORS`
function display.set_cursor(name)
  if devices and name ~= cursor then
    cursor = name
    C.window_set_cursor(window, display.CURSORS[name])
  end
end

---@param title string
function display.set_title(title)
  if devices then
    C.window_set_title(window, title)
  end
end

---@return boolean
function display.is_fullscreen()
  return devices ~= nil and C.window_is_fullscreen(window)
end

---@param on boolean
function display.set_fullscreen(on)
  if devices then
    C.window_set_fullscreen(window, on)
  end
end

---@return boolean
function display.has_vsync()
  return has_vsync
end

---@param on boolean
function display.set_vsync(on)
  has_vsync = on
  if devices then
    C.window_set_vsync(window, on)
  end
end

---@param width number in points
---@param height number
function display.resize(width, height)
  wanted_size = {
    math.floor(numbers.clamp(width, 1, display.LARGEST)),
    math.floor(numbers.clamp(height, 1, display.LARGEST)),
  }
  if devices then
    C.window_set_size(window, wanted_size[1], wanted_size[2])
  end
end

---Has the window take most of the screen.
function display.enlarge()
  if devices then
    C.window_enlarge(window)
  end
end

---@return integer[]? size the width and height that were last asked for
function display.wanted_size()
  return wanted_size
end

---Turns the system's text input on or off.
---@param on boolean
function display.set_typing(on)
  if devices then
    C.devices_set_typing(devices, on)
  end
end

---@param pad integer 0 is every pad
---@param low number
---@param high number
---@param seconds number
function display.rumble(pad, low, high, seconds)
  if devices then
    C.devices_rumble(devices, pad, low, high, seconds)
  end
end

---@return integer count in the last frame
function display.draw_calls()
  return renderer and C.renderer_draw_calls(renderer) or 0
end

return display
