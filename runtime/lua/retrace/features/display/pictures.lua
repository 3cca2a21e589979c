-- Image files as textures. They need no OpenGL until they are drawn.
local assets = require("retrace.project.assets")
local ffi = require("ffi")
local native = require("retrace.base.native")
local paths = require("retrace.base.paths")

native.include("formats/ase.h")
native.include("render/texture.h")
local C = native.C

---Until its file has been read, it is a chequered placeholder.
---@class retrace.Picture : retrace.Asset
---@field texture any a `Texture *`
---@field width integer
---@field height integer
---@field color_key? integer
---@field frames? any an `AsepriteSheet *`, for the packed frames of an .aseprite file

local pictures = {}

---@type table<string, retrace.Picture>
local known = {}
local image = native.new("Image")

---@param picture retrace.Picture
local function note_size(picture)
  picture.width, picture.height =
    C.texture_width(picture.texture), C.texture_height(picture.texture)
end

---@param picture retrace.Picture
---@param bytes string
---@return string? problem
local function load(picture, bytes)
  if not C.image_decode(bytes, #bytes, image, native.error) then
    return native.error_message()
  end
  if picture.color_key then
    C.image_clear_color(image, picture.color_key)
  end
  C.texture_set_image(picture.texture, image)
  note_size(picture)
  return nil
end

---@param picture retrace.Picture
---@param bytes string
---@return string? problem
local function load_frames(picture, bytes)
  local frames = C.ase_read_sheet(bytes, #bytes, image, native.error)
  if frames == nil then
    return native.error_message()
  end
  picture.frames = ffi.gc(frames, C.aseprite_free)
  C.texture_set_image(picture.texture, image)
  note_size(picture)
  return nil
end

---@param key string
---@param picture table its `file`, its `load` and any `color_key`
local function add(key, picture)
  picture.texture = C.texture_create()
  note_size(picture)
  known[key] = picture
end

---All the frames of an .aseprite file, packed into one picture. `get` gives just the first.
---@param path string a project path
---@return retrace.Picture
function pictures.get_frames(path)
  local key = path .. "\0frames"
  if not known[key] then
    add(key, { file = paths.normalize(path), load = load_frames })
  end
  return assets.use(known[key])
end

---@param path string a project path
---@param color_key? integer a colour, as 0xRRGGBB, that is to be transparent
---@return retrace.Picture
function pictures.get(path, color_key)
  local key = color_key and ("%s\0%d"):format(path, color_key) or path
  if not known[key] then
    add(key, { file = paths.normalize(path), load = load, color_key = color_key })
  end
  return assets.use(known[key])
end

---@param texture any a `Texture *`
---@return retrace.Picture?
function pictures.of_texture(texture)
  for _, picture in next, known do
    if picture.texture == texture then
      return picture
    end
  end
  return nil
end

---What is wrong with an image file's bytes, if anything.
---@param bytes string
---@return string?
function pictures.problem_with(bytes)
  if not C.image_decode(bytes, #bytes, image, native.error) then
    return native.error_message()
  end
  C.image_free(image)
  return nil
end

---The same for a file, which the message names.
---@param file string a project path
---@return string?
function pictures.file_problem(file)
  local bytes, problem = assets.read(file)
  local refusal = bytes and pictures.problem_with(bytes)
  return refusal and assets.explain(file, refusal) or problem
end

return pictures
