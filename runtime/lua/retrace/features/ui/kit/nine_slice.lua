-- Pictures that fit any box: the corners keep their size, and the sides and middle stretch or repeat.
local draw = require("retrace.features.display.draw_api")
local numbers = require("retrace.base.numbers")
local tables = require("retrace.base.tables")
local wording = require("retrace.base.wording")

---@class UiPicture
---@field image string A file under assets/
---@field border? number|number[] The pixels that do not stretch: all round, or left, top, right, bottom
---@field region? number[] The part of the image: x, y, width and height
---@field tile? boolean Repeats the sides and the middle instead

local nine_slice = {}

local ROLES = tables.set_of_words(
  "panel popup tooltip button hover pressed disabled primary selected focus well "
    .. "checkbox checked track track_fill knob thumb"
)
local MOST_REPEATS = 256
local TOP_LEFT = { 0, 0 }

local function is_length(value)
  return numbers.is_finite(value) and value >= 0
end

local function is_four_lengths(value)
  return type(value) == "table"
    and #value == 4
    and is_length(value[1])
    and is_length(value[2])
    and is_length(value[3])
    and is_length(value[4])
end

---@param picture any
---@return string?
local function picture_problem(picture)
  if type(picture) ~= "table" or type(picture.image) ~= "string" then
    return wording.expected(
      'an image and its border, as in {"image": "a.png", "border": 4}',
      picture
    )
  end
  local keys = tables.set_of_words("image border region tile")
  for key in pairs(picture) do
    if not keys[key] then
      return wording.unknown("key", key, keys)
    end
  end
  local border = picture.border or 0
  if not (is_length(border) or is_four_lengths(border)) then
    return "border: " .. wording.expected("a number, or [left, top, right, bottom]", border)
  elseif picture.region and not is_four_lengths(picture.region) then
    return "region: " .. wording.expected("[x, y, width, height]", picture.region)
  end
  return nil
end

---What is wrong with a theme's `pictures`, if anything.
---@param pictures table
---@return string?
function nine_slice.problem(pictures)
  for role, picture in pairs(pictures) do
    if not ROLES[role] then
      return wording.unknown("picture", role, ROLES)
    end
    local problem = picture_problem(picture)
    if problem then
      return ("%s: %s"):format(role, problem)
    end
  end
  return nil
end

---@class UiSpan
---@field from number
---@field length number

---Cuts one axis into pieces, each of which has a span of the image and a span of the box.
---@param source UiSpan
---@param target UiSpan
---@param ends number[] the two borders
---@param scale number
---@param repeats boolean?
---@return {source: UiSpan, target: UiSpan}[]
local function cut(source, target, ends, scale, repeats)
  local pieces, at = {}, target.from
  local function add(from, length, room)
    if length > 0 and room > 0 then
      pieces[#pieces + 1] =
        { source = { from = from, length = length }, target = { from = at, length = room } }
    end
    at = at + room
  end
  local borders = ends[1] + ends[2]
  local end_scale = borders > 0 and math.min(scale, target.length / borders) or scale
  local middle, room = source.length - borders, target.length - borders * end_scale
  local step = middle * scale

  add(source.from, ends[1], ends[1] * end_scale)
  if repeats and step > 0 and room / step <= MOST_REPEATS then
    for done = 0, room, step do
      local part = math.min(step, room - done)
      add(source.from + ends[1], part / scale, part)
    end
  else
    add(source.from + ends[1], middle, room)
  end
  add(source.from + source.length - ends[2], ends[2], ends[2] * end_scale)
  return pieces
end

---@param picture UiPicture
---@param box UiBox
---@param scale number
function nine_slice.draw(picture, box, scale)
  local region = picture.region or { 0, 0, draw.image_size(picture.image) }
  local border = picture.border or 0
  local sides = type(border) == "table" and border or { border, border, border, border }
  ---@cast sides number[]
  local function cut_axis(axis, from, length)
    local source = { from = region[axis], length = region[axis + 2] }
    local target = { from = math.floor(from), length = math.floor(length) }
    return cut(source, target, { sides[axis], sides[axis + 2] }, scale, picture.tile)
  end
  local columns = cut_axis(1, box.x, box.width)
  for _, row in ipairs(cut_axis(2, box.y, box.height)) do
    for _, column in ipairs(columns) do
      draw.image(picture.image, column.target.from, row.target.from, {
        anchor = TOP_LEFT,
        region = { column.source.from, row.source.from, column.source.length, row.source.length },
        size = { column.target.length, row.target.length },
      })
    end
  end
end

return nine_slice
