-- Fonts by name: the system's three, the stock pixel font, files under assets/, and lists of those.
local assets = require("retrace.project.assets")
local font_files = require("retrace.features.display.font_files")
local log = require("retrace.base.log")
local native = require("retrace.base.native")
local project = require("retrace.project.project")
local session = require("retrace.core.session")
local tables = require("retrace.base.tables")
local utf8 = require("retrace.base.utf8")
local wording = require("retrace.base.wording")

native.include("text/layout.h")
local C = native.C

local fonts = {}

---fontconfig's pattern for each built-in name. DejaVu comes first, so that text takes the same room
---on most machines.
fonts.BUILT_IN = {
  sans = "DejaVu Sans,sans-serif",
  bold = "DejaVu Sans,sans-serif:bold",
  mono = "DejaVu Sans Mono,monospace",
}
local STOCK = { pixel = "fonts/retrace_pixel.fnt" }

fonts.LARGEST_SIZE = 4096
fonts.WIDEST_OUTLINE = 64
fonts.LINE_HEIGHT = 1.25

---How far along the text each alignment is.
fonts.ALIGN = { left = 0, center = 0.5, right = 1 }
fonts.VALIGN = { top = 0, middle = 0.5, bottom = 1 }

local library

---@return any fonts the `Fonts *`
local function open()
  library = library or C.fonts_create()
  return library
end

---@param language string
function fonts.set_language(language)
  C.fonts_set_language(open(), language)
end

---The fonts that a name lists, with commas between them. A file's own name may have commas too.
---@param name string
---@return string[]
local function members_of(name)
  local members = {}
  for member in name:gmatch("[^,%s][^,]*") do
    members[#members + 1] = member:match("^(.-)%s*$")
  end
  return (#members < 2 or project.find_asset(name)) and { name } or members
end

---@param name string of one font
---@return string file
local function file_of(name)
  return assets.file_of(STOCK[name] or name)
end

---A name with no dot or slash was meant for a built-in font, or is that of one on the system.
---@param name string of one font
---@return string? problem
local function name_problem(name)
  if name:find("[./]") or fonts.BUILT_IN[name] or project.find(file_of(name)) then
    return nil
  end
  local names = tables.copy(fonts.BUILT_IN, STOCK)
  return wording.unknown("font", name, names) .. ' (or name a file, such as "fonts/title.ttf")'
end

---@type table<string, {font: any, files: retrace.FontFile[]}>
local known = {}

---@param name string
---@return {font: any, files: retrace.FontFile[]}
local function create(name)
  local members = members_of(name)
  if members[2] then
    local list, used = native.new("Font *[?]", #members), {}
    for index, member in ipairs(members) do
      list[index - 1] = fonts.get(member)
      used[#used + 1] = known[member].files[1]
    end
    return { font = C.font_create_list(open(), list, #members), files = used }
  end
  local font = C.font_create(open(), fonts.BUILT_IN[name] or fonts.BUILT_IN.sans)
  local problem = name_problem(name)
  if problem then
    log.warn(problem)
  elseif not fonts.BUILT_IN[name] then
    return { font = font, files = { font_files.asset(file_of(name), font) } }
  elseif C.font_file(font, ("a"):byte()) == nil then
    log.warn("no font is installed, so text cannot be drawn; install one, such as DejaVu Sans")
  end
  return { font = font, files = {} }
end

---A file that cannot be loaded gives the default font.
---@param name? string "sans" by default
---@return any font a `Font *`, valid for good
function fonts.get(name)
  name = name or "sans"
  local entry = known[name] or create(name)
  known[name] = entry
  if entry.files[1] then
    for _, file in ipairs(entry.files) do
      assets.use(file)
    end
  end
  return entry.font
end

local trial

---What is wrong with a font file, if anything.
---@param file string a project path
---@return string?
function fonts.file_problem(file)
  trial = trial or C.font_create(open(), fonts.BUILT_IN.sans)
  return font_files.try(file, trial)
end

---The same for every file that a font's name stands for.
---@param name string
---@return string?
function fonts.problem(name)
  for _, member in ipairs(members_of(name)) do
    local problem = name_problem(member)
      or not fonts.BUILT_IN[member] and fonts.file_problem(file_of(member))
    if problem then
      return problem
    end
  end
  return nil
end

---@param font any a `Font *`
---@return string?
local function name_of(font)
  for name, entry in next, known do
    if entry.font == font then
      return name
    end
  end
  return nil
end

local missing = native.new("MissingCharacter")

---Warns of the characters that have been drawn as boxes. A player can do nothing about them.
function fonts.report_missing()
  while library and not session.options.release and C.fonts_take_missing(library, missing) do
    local name, code = name_of(missing.font), missing.code_point
    local message = 'neither the font "%s" nor any that is installed has "%s" (U+%04X); list a file '
      .. 'that has it, as in "%s, fonts/extra.ttf"'
    log.warn(message:format(name, utf8.char(code), code, name))
  end
end

local has_warned = false

---Says once that text is too long to be set whole.
---@param text string
function fonts.note_length(text)
  if #text > C.LAYOUT_MAX_BYTES and not has_warned then
    has_warned = true
    log.warn(("a text of %d bytes is cut at the limit of 1 MB; show a part of it"):format(#text))
  end
end

return fonts
