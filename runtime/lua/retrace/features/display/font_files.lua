-- Reads a font's file into a C `Font`: outlines, or a BMFont with its pages.
local assets = require("retrace.project.assets")
local ffi = require("ffi")
local native = require("retrace.base.native")
local paths = require("retrace.base.paths")
local project = require("retrace.project.project")

native.include("text/font.h")
local C = native.C

---@class retrace.FontFile : retrace.Asset
---@field font any a `Font *`
---@field pages? table<string, retrace.Asset> a BMFont's pictures, if they are watched
---@field is_loading? boolean

local font_files = {}

---Some tools name a page by its path on the machine that made it. It is then beside the font.
---@param font_file string
---@param name string
---@return string file
local function page_file(font_file, name)
  local folder, path = paths.folder_of(font_file), name:gsub("\\", "/")
  local file = paths.normalize(folder .. "/" .. path)
  return project.find(file) and file or folder .. "/" .. path:match("[^/]*$")
end

---Has the font read again whenever this page changes.
---@param asset retrace.FontFile
---@param file string
local function watch_page(asset, file)
  asset.pages[file] = asset.pages[file]
    or {
      file = file,
      load = function()
        if not asset.is_loading then
          asset.digest = nil
          assets.reload(asset.file)
        end
      end,
    }
  asset.is_loading = true
  assets.use(asset.pages[file])
  asset.is_loading = false
end

---@param asset retrace.FontFile
---@param pictures any a `Bmfont *`
---@return string? problem
local function load_pages(asset, pictures)
  for page = 0, pictures.page_count - 1 do
    local file = page_file(asset.file, ffi.string(pictures.page_files[page]))
    if asset.pages then
      watch_page(asset, file)
    end
    local bytes, problem = assets.read(file)
    if not bytes then
      return problem
    elseif not C.bmfont_load_page(pictures, page, bytes, #bytes, native.error) then
      return assets.explain(file, native.error_message())
    end
  end
  return nil
end

---@param asset retrace.FontFile
---@param bytes string
---@return string? problem
local function load(asset, bytes)
  if not C.bmfont_is(bytes, #bytes) then
    local is_loaded = C.font_load(asset.font, bytes, #bytes, native.error)
    return not is_loaded and native.error_message() or nil
  end
  local pictures = C.bmfont_parse(bytes, #bytes, native.error)
  if pictures == nil then
    return native.error_message()
  end
  local problem = load_pages(asset, pictures)
  if problem then
    C.bmfont_free(pictures)
  else
    C.font_load_pictures(asset.font, pictures)
  end
  return problem
end

---An asset that keeps the font up to date with the file and its pages.
---@param file string a project path
---@param font any a `Font *`
---@return retrace.FontFile
function font_files.asset(file, font)
  return { file = file, load = load, font = font, pages = {} }
end

---Reads the file into the font just once.
---@param file string a project path
---@param font any a `Font *`
---@return string? problem
function font_files.try(file, font)
  local bytes, problem = assets.read(file)
  local refusal = bytes and load({ file = file, load = load, font = font }, bytes)
  return refusal and assets.explain(file, refusal) or problem
end

return font_files
