-- The game's icon, which assets/project.json names.
local ffi = require("ffi")
local files = require("retrace.base.files")
local manifest = require("retrace.core.manifest")
local native = require("retrace.base.native")
local project = require("retrace.project.project")

native.include("formats/image.h")

local icon = {}

local LARGEST_SIDE = 1024

---@param name string
---@return any image
---@return string? problem
local function decode(name)
  local path, problem = project.find_asset(name)
  if not path then
    return nil, problem
  end
  local bytes, reason = files.read(path)
  local image = native.new("Image")
  if not bytes or not native.C.image_decode(bytes, #bytes, image, native.error) then
    return nil, ("%s: %s"):format(name, reason or native.error_message())
  end
  ffi.gc(image, native.C.image_free)
  if math.max(image.width, image.height) > LARGEST_SIDE then
    local message = "%s is %d x %d; scale it down to at most %d pixels a side"
    return nil, message:format(name, image.width, image.height, LARGEST_SIDE)
  end
  return image
end

---@return any image a C `Image`, or nil if the game has no icon or it cannot be read
---@return string? problem
function icon.load()
  if not manifest.values.icon then
    return nil
  end
  local image, problem = decode(manifest.values.icon)
  return image, problem and ("%s: icon: %s"):format(manifest.FILE, problem)
end

return icon
