-- What a sprite's `image` names: a picture, whole or cut into a grid, an Aseprite sprite or an export.
local assets = require("retrace.project.assets")
local canvases = require("retrace.features.display.canvases")
local ffi = require("ffi")
local hooks = require("retrace.base.hooks")
local log = require("retrace.base.log")
local native = require("retrace.base.native")
local paths = require("retrace.base.paths")
local pictures = require("retrace.features.display.pictures")
local project = require("retrace.project.project")
local wording = require("retrace.base.wording")

native.include("visual/sheet.h")
local C = native.C

---A run of frames, in the form of C's `Clip`.
---@class retrace.Clip
---@field from integer
---@field to integer
---@field passes integer
---@field direction integer

---@class retrace.Sheet
---@field name string
---@field cut any the `Sheet *`, valid for good
---@field columns integer
---@field rows integer
---@field export? retrace.Export
---@field picture? retrace.Picture
---@field tags table<string, retrace.Clip>
---@field is_timed boolean whether its frames have durations of their own
---@field problem? string why the export does not fit its picture

---@class retrace.Export : retrace.Asset
---@field parsed? any an `AsepriteSheet *`

local sheets = {}

---@type retrace.Sheet[]
local known = {}
---@type table<string, table<integer, retrace.Sheet>> and then by a number that stands for the grid
local by_name = {}
local placeholder

-- Each way of cutting a picture is kept for good, so a scene could ask for any amount of memory.
local MOST_GRID_CELLS = 4 * 1024 * 1024
local grid_cells = 0

---@param export retrace.Export
---@param bytes string
---@return string? problem
local function load_export(export, bytes)
  local parsed = C.aseprite_parse(bytes, #bytes, native.error)
  if parsed == nil then
    return native.error_message()
  end
  export.parsed = ffi.gc(parsed, C.aseprite_free)
  return nil
end

---The path that an export gives for its picture is often stale, or from another machine.
---@param export retrace.Export
---@return string file
local function find_picture(export)
  local folder = paths.folder_of(export.file) .. "/"
  local beside = folder .. ffi.string(export.parsed.image_name)
  local namesake = export.file:gsub("%.[^.]*$", ".png")
  for _, path in ipairs({ folder .. ffi.string(export.parsed.image), beside, namesake }) do
    if project.find(path) then
      return paths.normalize(path)
    end
  end
  return beside == folder and namesake or beside
end

---A name that comes again is given a number: "fall", "fall#2".
---@param parsed any
---@return table<string, retrace.Clip>
local function tags_of(parsed)
  local tags, uses = {}, {}
  for index = 0, parsed.tag_count - 1 do
    local tag = parsed.tags[index]
    local name = ffi.string(tag.name)
    uses[name] = (uses[name] or 0) + 1
    tags[uses[name] > 1 and ("%s#%d"):format(name, uses[name]) or name] =
      { from = tag.from, to = tag.to, passes = tag["repeat"], direction = tonumber(tag.direction) }
  end
  return tags
end

---@param sheet retrace.Sheet
local function show_placeholder(sheet)
  placeholder = placeholder or C.texture_create()
  sheet.cut.texture = placeholder
  C.sheet_cut_grid(sheet.cut, C.texture_width(placeholder), C.texture_height(placeholder), 1, 1)
end

---@param sheet retrace.Sheet
---@param export retrace.Export
local function cut_export(sheet, export)
  local picture = pictures.get(find_picture(export))
  sheet.picture = picture
  if not picture.is_loaded then
    return
  end
  local fits =
    C.sheet_cut_export(sheet.cut, export.parsed, picture.width, picture.height, native.error)
  sheet.problem = not fits and assets.explain(export.file, native.error_message()) or nil
  assets.report(export.file, export.problem or sheet.problem, sheet.is_timed)
  if fits then
    sheet.cut.texture, sheet.tags, sheet.is_timed = picture.texture, tags_of(export.parsed), true
  end
end

---@param sheet retrace.Sheet
local function cut(sheet)
  local picture = sheet.picture
  if sheet.export then
    cut_export(sheet, sheet.export)
  elseif picture and picture.frames then
    C.sheet_cut_export(sheet.cut, picture.frames, picture.width, picture.height, native.error)
    sheet.cut.texture, sheet.tags, sheet.is_timed = picture.texture, tags_of(picture.frames), true
  elseif picture then
    sheet.cut.texture = picture.texture
    C.sheet_cut_grid(sheet.cut, picture.width, picture.height, sheet.columns, sheet.rows)
  end
end

---@param name string
---@param columns integer
---@param rows integer
---@return retrace.Sheet
local function create(name, columns, rows)
  local sheet = { name = name, cut = C.sheet_create(), columns = columns, rows = rows }
  sheet.tags, sheet.is_timed = {}, false
  show_placeholder(sheet)
  if canvases.is_name(name) then
    sheet.picture = canvases.get(name)
    cut(sheet)
  elseif name:lower():find("%.json$") then
    sheet.export = { file = assets.file_of(name), load = load_export }
  else
    local extension = name:lower():match("%.(%w+)$")
    local has_frames = (extension == "aseprite" or extension == "ase") and columns * rows == 1
    sheet.picture = (has_frames and pictures.get_frames or pictures.get)(assets.file_of(name))
    if sheet.picture.is_loaded then
      cut(sheet)
    end
  end
  return sheet
end

---@param name string
---@param columns integer
---@param rows integer
---@param grid integer
---@return retrace.Sheet
local function add(name, columns, rows, grid)
  local cells = columns * rows > 1 and columns * rows or 0
  if grid_cells + cells > MOST_GRID_CELLS then
    local message = "the game's grids have more than the limit of %d cells; the rest are not cut"
    log.warn(message:format(MOST_GRID_CELLS))
    return sheets.get(name)
  end
  local sheet = create(name, columns, rows)
  grid_cells, known[#known + 1] = grid_cells + cells, sheet
  by_name[name] = by_name[name] or {}
  by_name[name][grid] = sheet
  return sheet
end

---A sheet that stays up to date. The grid applies to a plain picture only.
---@param name string an asset's name
---@param columns? integer
---@param rows? integer
---@return retrace.Sheet
function sheets.get(name, columns, rows)
  columns, rows = columns or 1, rows or 1
  local grid = columns * (C.SHEET_MAX_FRAMES + 1) + rows
  local sheet = by_name[name] and by_name[name][grid] or add(name, columns, rows, grid)
  if sheet.export then
    assets.use(sheet.export)
  end
  if sheet.picture then
    assets.use(sheet.picture)
  end
  return sheet
end

---What is wrong with the sheet's files now, if anything.
---@param sheet retrace.Sheet
---@return string?
function sheets.problem(sheet)
  return (sheet.export and sheet.export.problem)
    or (sheet.picture and sheet.picture.problem)
    or sheet.problem
end

-- Matching a pattern is never compiled, and scripts name the same few ranges all the time.
---@type table<string, {from: number?, to: number?}>
local ranges = setmetatable({}, { __mode = "v" })

---@param name string
---@return {from: number?, to: number?}
local function parse_range(name)
  local from, to = name:match("^(%d+)%-(%d+)$")
  local range = { from = tonumber(from), to = tonumber(to) }
  ranges[name] = range
  return range
end

---The frames that an animation's name stands for: a tag, "all", or a range such as "4-7".
---@param sheet retrace.Sheet
---@param name string
---@return retrace.Clip?
function sheets.clip(sheet, name)
  if sheet.tags[name] then
    return sheet.tags[name]
  end
  local last = sheet.cut.frame_count - 1
  local from, to = 0, last ---@type number?, number?
  if name ~= "all" then
    local range = ranges[name] or parse_range(name)
    from, to = range.from, range.to
  end
  if not (from and to) or math.max(from, to) > last then
    return nil
  end
  local direction = from > to and C.ASEPRITE_REVERSE or C.ASEPRITE_FORWARD
  return { from = math.min(from, to), to = math.max(from, to), passes = 0, direction = direction }
end

---Why `clip` has found nothing. It is nil if a bad file is to blame, as that has been reported.
---@param sheet retrace.Sheet
---@param name string
---@return string?
function sheets.no_such_clip(sheet, name)
  if sheets.problem(sheet) then
    return nil
  end
  local message = ("%s: %s"):format(sheet.name, wording.unknown("animation", name, sheet.tags))
  local range = ('; use "all", or a range within "0-%d"'):format(sheet.cut.frame_count - 1)
  return next(sheet.tags) and message or message .. range
end

hooks.on("asset_loaded", function(asset)
  for _, sheet in ipairs(known) do
    if sheet.export == asset or sheet.picture == asset then
      cut(sheet)
      hooks.emit("sheet_changed", sheet)
    end
  end
end)

return sheets
