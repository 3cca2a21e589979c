-- The canvases that scripts make: pictures that are drawn into, and named "canvas:NAME".
-- What they hold is in the graphics driver alone, and is no part of the simulation.
local hooks = require("retrace.base.hooks")
local log = require("retrace.base.log")
local native = require("retrace.base.native")
local raise = require("retrace.base.raise")
local wording = require("retrace.base.wording")

native.include("render/target.h")
local C = native.C

---@class retrace.Canvas : retrace.Picture
---@field is_made boolean false while it has only been asked for as a picture
---@field is_blank boolean

local canvases = {}

canvases.LARGEST_SIDE = 8192

local PREFIX = "canvas:"
local FILTERS = { nearest = C.FILTER_NEAREST, linear = C.FILTER_LINEAR }

-- Each is kept for good, so a script that made up a new name in every frame would fill the memory.
local MOST_CANVASES = 4096

---@type table<string, retrace.Canvas>, table<string, true>
local known, unmade = {}, {}
local count = 0

---@param name string an asset's name
---@return boolean
function canvases.is_name(name)
  return name:sub(1, #PREFIX) == PREFIX
end

---@param name string with or without the prefix
---@return string
function canvases.full_name(name)
  return canvases.is_name(name) and name or PREFIX .. name
end

---The canvas as a picture. Until it is made, it is one transparent pixel.
---@param name string with the prefix
---@return retrace.Canvas
function canvases.get(name)
  if not known[name] then
    if count == MOST_CANVASES then
      raise("a game may have %d canvases; use the same names again", MOST_CANVASES)
    end
    local canvas = { texture = C.target_create(), width = 1, height = 1 }
    canvas.is_loaded, canvas.is_made, canvas.is_blank = true, false, true
    known[name], unmade[name], count = canvas, true, count + 1
  end
  return known[name]
end

---Makes a canvas, or changes the one of that name.
---@param name string with the prefix
---@param width integer
---@param height integer
---@param filter? string
---@return retrace.Canvas
function canvases.make(name, width, height, filter)
  local canvas = canvases.get(name)
  canvas.is_made, unmade[name] = true, nil
  C.texture_set_filter(canvas.texture, FILTERS[filter] or C.FILTER_OF_VIEW)
  if width ~= canvas.width or height ~= canvas.height then
    if C.target_is_open(canvas.texture) then
      raise("%s cannot change its size while it is being drawn into", name)
    end
    C.target_resize(canvas.texture, width, height)
    canvas.width, canvas.height, canvas.is_blank = width, height, true
    hooks.emit("asset_loaded", canvas)
  end
  return canvas
end

---@param name string
---@return string
local function explain_unmade(name)
  return ("there is no canvas %s; make it with rt.draw.canvas"):format(wording.show(name))
end

---A canvas that has been made. Anything else raises.
---@param name any
---@return retrace.Canvas
function canvases.require(name)
  if type(name) ~= "string" then
    raise(wording.expected("a canvas, as rt.draw.canvas gives it", name))
  end
  local canvas = known[canvases.full_name(name)]
  if not (canvas and canvas.is_made) then
    raise(explain_unmade(name))
  end
  return canvas
end

---Warns, once each, of those that are used as pictures and have not been made.
function canvases.report_unmade()
  for name in next, unmade do
    unmade[name] = nil
    log.warn(explain_unmade(name))
  end
end

---For a new game, or before the renderer goes.
function canvases.wipe_all()
  for _, canvas in next, known do
    C.target_wipe(canvas.texture)
    canvas.is_blank = true
  end
end

hooks.on("spec_file_ended", function()
  for _, canvas in next, known do
    canvas.is_made = false
  end
end)

return canvases
