-- What the graphics specs share: small scenes, their pixels, and a project to keep files in.
local Picture = require("tests.e2e.support.picture")
local display = require("retrace.features.display.window")
local e2e = require("tests.e2e.support.harness")
local faults = require("retrace.base.faults")
local ffi = require("ffi")
local frame = require("retrace.features.display.frame")
local native = require("retrace.base.native")
local play = require("retrace.testing")
local project = require("retrace.project.project")
local reload_asset = require("retrace.app.reload.assets")
local rt = require("retrace")

local studio = {}

-- Starts a scene whose view is 64 x 64 and black.
function studio.load(objects, view)
  view = view or {}
  view.size, view.background = view.size or { 64, 64 }, view.background or "#000"
  play.load({ view = view, objects = objects })
end

-- The frame as it is now. An error in a draw callback is left in `faults`.
function studio.capture(overlays)
  local image = assert(display.capture(overlays))
  local bytes = ffi.string(image.pixels, image.width * image.height * 4)
  return Picture.new(image.width, image.height, bytes, "rgb")
end

function studio.shot(overlays)
  local picture = studio.capture(overlays)
  faults.raise()
  return picture
end

-- The frame as a window of this size would show it, part of the way through the last tick.
function studio.in_window(width, height, alpha, overlays)
  local C, renderer, size = native.C, display.renderer(), { rt.window.size() }
  assert(C.renderer_begin_offscreen(renderer, width, height, native.error))
  local box = C.letterbox_fit(width, height, size[1], size[2], false)
  frame.paint(renderer, box, alpha or 1, overlays or {})
  local image = ffi.gc(native.new("Image"), C.image_free)
  C.renderer_read(renderer, image)
  faults.raise()
  return Picture.new(width, height, ffi.string(image.pixels, width * height * 4), "rgb")
end

-- The colours at these points, which are given as x, y, x, y...
function studio.colors(picture, ...)
  local points, found = { ... }, {}
  for at = 1, #points, 2 do
    found[#found + 1] = picture:color(points[at], points[at + 1])
  end
  return table.concat(found, " ")
end

-- The frame that a `draw` callback paints.
function studio.paint(draw, view)
  local Painter = rt.behaviour({})
  Painter.draw = draw
  play.define("painter", Painter)
  studio.load({ { components = { painter = {} } } }, view)
  return studio.shot()
end

-- Like assert.error_matches, which would cut the file and line off the message.
function studio.assert_raises(called, pattern)
  local ok, message = pcall(called)
  local assert = require("luassert")
  assert.is_false(ok)
  assert.matches(pattern, message)
end

-- How many pixels' worth of red there is, and the box round it.
function studio.ink(picture)
  local sum, box = 0, { left = math.huge, top = math.huge, right = -1, bottom = -1 }
  for y = 0, picture.height - 1 do
    for x = 0, picture.width - 1 do
      local red = picture:rgb(x, y)
      if red > 0 then
        sum = sum + red / 255
        box.left, box.top = math.min(box.left, x), math.min(box.top, y)
        box.right, box.bottom = math.max(box.right, x + 1), math.max(box.bottom, y + 1)
      end
    end
  end
  return sum, box
end

local PAINTS = {
  r = "\255\0\0\255",
  g = "\0\255\0\255",
  b = "\0\0\255\255",
  w = "\255\255\255\255",
  ["."] = "\0\0\0\0",
}

-- The bytes of a PNG, from rows of the letters r, g, b, w and the dot.
function studio.png(...)
  local rows = { ... }
  local pixels = table.concat(rows):gsub(".", PAINTS)
  local png = native.new("Bytes")
  native.C.image_encode_png(
    native.new("Image", ffi.cast("uint8_t *", pixels), #rows[1], #rows),
    png
  )
  return native.take_string(png.data, png.size)
end

-- An Aseprite export of one-pixel frames in a row.
function studio.export(image, durations, tags)
  local frames = {}
  for index, duration in ipairs(durations) do
    frames[index] = { frame = { x = index - 1, y = 0, w = 1, h = 1 }, duration = duration }
  end
  return { frames = frames, meta = { image = image, frameTags = tags } }
end

local checkout = project.root

-- Makes a temporary folder the project, until `studio.close`.
function studio.open(files)
  local folder = e2e.project(files)
  project.open(folder.folder)
  -- Saves a file and says so, as the watcher would.
  function folder.change(_, file, contents)
    folder:write(file, contents)
    reload_asset(file)
  end
  return folder
end

function studio.close()
  project.open(checkout)
  e2e.cleanup()
  faults.notices = {}
end

return studio
