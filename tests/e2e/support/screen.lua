-- A private X server, driven with xdotool. It has no window manager, so a window of the screen's
-- size covers it exactly, and screen coordinates are view coordinates.
local Picture = require("tests.e2e.support.picture")
local process = require("tests.e2e.support.process")
local system = require("tests.e2e.support.system")

local Screen = {}
Screen.__index = Screen

function Screen.new(width, height)
  local self = setmetatable({ width = width or 1280, height = height or 720 }, Screen)
  self.folder = system.temporary_folder()
  local size = ("%dx%dx24"):format(self.width, self.height)
  -- stylua: ignore
  local server = process.start({
    "Xvfb", "-displayfd", "1", "-screen", "0", size, "-fbdir", self.folder,
    "-nolisten", "tcp", "-noreset", "-nocursor",
  })
  self.display = ":"
    .. server:wait_until("it names its display", function()
      return server:stdout():match("^(%d+)\n")
    end)
  system.defer(function()
    server:stop() -- asked nicely, it removes its socket
  end)
  return self
end

function Screen:xdotool(...)
  return process.output({ env = { DISPLAY = self.display }, "xdotool", ... })
end

-- Waits for the game's window, gives it the keyboard, and returns its id.
function Screen:focus(game)
  local search = { "xdotool", "search", "--onlyvisible", "--pid", game.id }
  search.env = { DISPLAY = self.display }
  local window = game:wait_until("it opens a window", function()
    return process.run(search).stdout:match("%d+")
  end)
  self:xdotool("windowfocus", "--sync", window)
  return window
end

-- Presses and releases a key, by its X name: "space", "F1", "ctrl+s".
function Screen:key(name)
  self:xdotool("key", name)
end

function Screen:type(text)
  self:xdotool("type", "--", text)
end

function Screen:point(x, y)
  self:xdotool("mousemove", x, y)
end

function Screen:click(x, y, button)
  self:xdotool("mousemove", x, y, "click", button or 1)
end

-- What the screen shows now. The server keeps it in a file, which ends with the pixels.
function Screen:picture()
  local bytes = system.read(self.folder .. "/Xvfb_screen0")
  return Picture.new(self.width, self.height, bytes:sub(-self.width * self.height * 4), "bgr")
end

-- Waits until the test, which is given a picture of the screen, returns a true value.
function Screen:wait_until(what, test)
  return system.wait_until(what, function()
    return test(self:picture())
  end)
end

-- Waits until the pixel is "#rrggbb".
function Screen:wait_for_color(x, y, color)
  local seen
  local found = system.poll(function()
    seen = self:picture():color(x, y)
    return seen == color
  end)
  if not found then
    error(("the pixel at %d, %d is %s, not %s"):format(x, y, seen, color), 2)
  end
end

return Screen
