-- The `sprite` component: a picture, a cell of a grid sheet, or an Aseprite animation.
local animation = require("retrace.features.display.animation")
local canvas = require("retrace.features.display.canvas")
local core_component = require("retrace.core.objects.core_component")
local hooks = require("retrace.base.hooks")
local native = require("retrace.base.native")
local raise = require("retrace.base.raise")
local sheets = require("retrace.features.display.sheets")
local store = require("retrace.core.store")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

local C = native.C

---A sprite's properties are its fields.
---@class retrace.Sprite : retrace.Component
local Sprite = {}

---@param values table
---@return retrace.Sheet?
local function sheet_of(values)
  return values.image and sheets.get(values.image, values.columns, values.rows)
end

-- Measuring a sheet looks at every frame, so it is done once for each cut.
---@type table<retrace.Sheet, number>
local extents = {}

---@param sheet retrace.Sheet
---@return number
local function extent_of(sheet)
  extents[sheet] = extents[sheet] or C.looks_sheet_extent(sheet.cut)
  return extents[sheet]
end

---@param slot integer
local function detach(slot)
  animation.stop(slot)
  C.looks_show(canvas.looks, slot, C.LOOK_SPRITE, false)
  C.looks_show(canvas.looks, slot, C.LOOK_SHADED, false)
end

---@param slot integer
---@param values table
local function apply_style(slot, values)
  local look = canvas.sprites[slot]
  look.anchor_x, look.anchor_y = values.anchor.x, values.anchor.y
  look.flips = (values.flip_x and C.QUAD_FLIP_X or 0) + (values.flip_y and C.QUAD_FLIP_Y or 0)
  look.blend = canvas.BLENDS[values.blend]
  canvas.set_color(look.color, values.color)
  C.looks_show(canvas.looks, slot, C.LOOK_SPRITE, true)
end

-- These have no bearing on the sheet or the animation.
local STYLE = { anchor = true, blend = true, color = true, flip_x = true, flip_y = true }

---@param slot integer
---@return boolean
local function is_shown(slot)
  return bit.band(canvas.kinds[slot], C.LOOK_SPRITE) ~= 0
end

---@param slot integer
---@param values table
---@param changed string?
local function apply(slot, values, changed)
  if changed and STYLE[changed] and is_shown(slot) then
    apply_style(slot, values)
    return
  end
  local sheet = values.enabled and sheet_of(values)
  if not sheet then
    detach(slot)
    return
  end
  local look = canvas.sprites[slot]
  look.sheet, look.extent = sheet.cut, extent_of(sheet)
  apply_style(slot, values)
  animation.apply(slot, values, sheet, not changed)
  C.looks_show(canvas.looks, slot, C.LOOK_SHADED, values.shader ~= nil)
end

---Plays an animation from its start, even if it is the one that is playing.
---@param name string
---@param repeats? integer how often, with 0 for ever; by default as its tag says
function Sprite:play(name, repeats)
  local sheet = sheet_of(core_component.values(self))
  if type(name) ~= "string" then
    raise("play: %s", wording.expected("an animation's name", name))
  end
  local problem = sheet and not sheets.clip(sheet, name) and sheets.no_such_clip(sheet, name)
  if problem then
    raise(problem)
  end
  self.repeats, self.frame, self.animation = repeats, nil, name
  self.playback = nil
end

---The frame that it shows, counted from 0 through the whole sheet.
---@return integer
function Sprite:current_frame()
  local slot = store.slot_of(self.object)
  return is_shown(slot) and animation.frame(slot) or 0
end

---Whether an animation that does not loop has reached its end.
---@return boolean
function Sprite:finished()
  return animation.has_ended(store.slot_of(self.object))
end

---The size of the frame that it shows, before the object's scale.
---@return retrace.Vec
function Sprite:frame_size()
  local sheet = sheet_of(core_component.values(self))
  if not sheet then
    return vec.zero
  end
  local frame = sheet.cut.frames[math.min(self:current_frame(), sheet.cut.frame_count - 1)]
  return vec(frame.width, frame.height)
end

---@param playback table
---@return table?
---@return string? problem
local function check_playback(playback)
  local is_sound = type(playback.animation) == "string"
  for _, key in ipairs({ "since", "played", "rate" }) do
    is_sound = is_sound and type(playback[key]) == "number"
  end
  return is_sound and playback or nil, not is_sound and "use play() to change it" or nil
end

-- An edited export may have moved its tags.
hooks.on("sheet_changed", function(sheet)
  extents[sheet] = nil
  for _, object in ipairs(store.all()) do
    local sprite = store.components[object.slot].sprite
    local values = sprite and core_component.values(sprite)
    if
      values
      and values.image == sheet.name
      and canvas.looks.sprites[object.slot].sheet == sheet.cut
    then
      apply(object.slot, values, "image")
    end
  end
end)

local MOST = C.SHEET_MAX_FRAMES

return core_component.define({
  name = "sprite",
  doc = "A picture, a cell of a grid sheet, or an Aseprite animation",
  is_shareable = true,
  ignores_repeats = true,
  properties = {
    image = {
      type = "asset",
      doc = "A PNG or JPEG file, the JSON of an Aseprite export, or a canvas",
    },
    animation = {
      type = "string",
      optional = true,
      doc = 'A tag, "all", or a range of frames such as "4-7"',
    },
    speed = { default = 1, min = 0, max = 1000, doc = "How fast it plays" },
    repeats = {
      type = "integer",
      optional = true,
      min = 0,
      max = MOST,
      doc = "How often it plays, in place of the tag's count; 0 is for ever",
    },
    frame = {
      type = "integer",
      optional = true,
      min = 0,
      max = MOST,
      doc = "Shows this one frame, counted from 0",
    },
    columns = {
      type = "integer",
      default = 1,
      min = 1,
      max = MOST,
      doc = "Cuts a picture into a grid",
    },
    rows = {
      type = "integer",
      default = 1,
      min = 1,
      max = MOST,
      doc = "Cuts a picture into a grid",
    },
    fps = { default = 10, min = 0, max = 1000, doc = "Frames a second, for a grid" },
    anchor = { default = vec(0.5, 0.5), doc = "The point of the picture that is at the object" },
    color = { default = "#ffffff", doc = "Multiplies the picture" },
    flip_x = { default = false, doc = "Mirrors it about its anchor" },
    flip_y = { default = false, doc = "Turns it upside down about its anchor" },
    blend = {
      default = "alpha",
      options = canvas.BLEND_NAMES,
      doc = "How it is combined with what is behind",
    },
    shader = { type = "asset", doc = "A fragment shader" },
    uniforms = { type = "table", optional = true, doc = "Values for the shader, by name" },
  },
  state = {
    playback = {
      type = "table",
      optional = true,
      check = check_playback,
      doc = "When the animation began",
    },
  },
  methods = Sprite,
  validated = { columns = true, rows = true },
  validate = function(values)
    local cells = (values.columns or 1) * (values.rows or 1)
    return cells > MOST and ("a grid may have %d cells, not %d"):format(MOST, cells) or nil
  end,
  apply = apply,
  detach = detach,
})
