-- Fonts by name: the system's three, and files under assets/.
local assets = require("retrace.features.display.assets")
local log = require("retrace.base.log")
local native = require("retrace.base.native")

native.include("render/layout.h")
local C = native.C

local fonts = {}

---fontconfig's pattern for each built-in name. DejaVu comes first, so that text takes the same room
---on most machines.
fonts.BUILT_IN = {
  sans = "DejaVu Sans,sans-serif",
  bold = "DejaVu Sans,sans-serif:bold",
  mono = "DejaVu Sans Mono,monospace",
}

fonts.LARGEST_SIZE = 4096
fonts.LINE_HEIGHT = 1.25

---How far along the text each alignment is.
fonts.ALIGN = { left = 0, center = 0.5, right = 1 }
fonts.VALIGN = { top = 0, middle = 0.5, bottom = 1 }

local library
local built_in, from_files = {}, {}

---@param pattern string
---@return any
local function create(pattern)
  library = library or C.fonts_create()
  return C.font_create(library, pattern)
end

---@param asset {font: any}
---@param bytes string
---@return string? problem
local function load(asset, bytes)
  return not C.font_load(asset.font, bytes, #bytes, native.error) and native.error_message() or nil
end

---A file that cannot be loaded gives the default font.
---@param name? string "sans" by default
---@return any font a `Font *`, valid for good
function fonts.get(name)
  name = name or "sans"
  if not fonts.BUILT_IN[name] then
    from_files[name] = from_files[name]
      or { file = assets.file_of(name), load = load, font = create(fonts.BUILT_IN.sans) }
    return assets.use(from_files[name]).font
  end
  if not built_in[name] then
    built_in[name] = create(fonts.BUILT_IN[name])
    if C.font_file(built_in[name], ("a"):byte()) == nil then
      log.warn("no font is installed, so text cannot be drawn; install one, such as DejaVu Sans")
    end
  end
  return built_in[name]
end

local trial

---What is wrong with a font file's bytes, if anything.
---@param bytes string
---@return string?
function fonts.problem_with(bytes)
  trial = trial or { font = create(fonts.BUILT_IN.sans) }
  return load(trial, bytes)
end

return fonts
