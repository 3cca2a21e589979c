-- Small pictures of what the palette offers.
--
-- Shapes, sprites and text are drawn from their descriptions. A behaviour that draws is given an
-- inactive object of its own. That is never started, so it has no effect on the scene.
local callbacks = require("retrace.core.objects.callbacks")
local canvas = require("retrace.features.display.canvas")
local components = require("retrace.core.objects.components")
local draw = require("retrace.features.display.draw_api")
local guard = require("retrace.base.guard")
local json = require("retrace.base.json")
local lifecycle = require("retrace.core.objects.lifecycle")
local registry = require("retrace.core.objects.registry")
local schema = require("retrace.core.schema")
local state = require("retrace.tools.inspector.state")
local store = require("retrace.core.store")
local structure = require("retrace.tools.editing.structure")
local theme = require("retrace.features.ui.kit.theme")
local vec = require("retrace.base.vec")

---@class retrace.Thumbnail
---@field described? retrace.Description nil if it does not load
---@field problem? string
---@field model? retrace.Object
---@field has_failed? boolean its behaviours cannot draw without having started

local thumbnails = {}

local LEAST_REACH, DRAWN_REACH, TALLEST = 20, 1.8, 1.6

---@param piece retrace.Piece
---@return retrace.Thumbnail
function thumbnails.new(piece)
  local entry, problem = structure.entry_for(json.decode(piece.text))
  return { described = entry and entry.base, problem = problem }
end

---@param described retrace.Description
---@param name string
---@return table? values with their defaults
local function values_of(described, name)
  local checked = described.components[name]
  return checked and schema.fill(registry.definitions[name].schema, checked) or nil
end

---@param described retrace.Description
---@return boolean
local function has_own_drawing(described)
  for name in pairs(described.components) do
    local class = registry.definitions[name].class
    if class and class.draw then
      return true
    end
  end
  return false
end

---Makes the object that behaviours draw for, if one is needed. Call it between ticks.
---@param thumbnail retrace.Thumbnail
function thumbnails.prepare(thumbnail)
  local described = thumbnail.described
  local is_ready = thumbnail.has_failed or (thumbnail.model and store.is_alive(thumbnail.model))
  if is_ready or not (described and has_own_drawing(described)) then
    return
  elseif store.world.held_count >= store.world.limit then
    return
  end
  local model = lifecycle.create("~thumbnail", 1)
  model.active, thumbnail.model, state.props[model.slot] = false, model, model
  for name, checked in pairs(described.components) do
    local definition = registry.definitions[name]
    if not definition.core or name == "shape" or name == "body" then
      components.attach(model, definition, checked --[[@as table]])
    end
  end
end

---@param sprite table
---@return number width of one cell; 0 if the picture does not load
---@return number height
local function cell_size(sprite)
  local ok, width, height = pcall(draw.image_size, sprite.image)
  return ok and width / sprite.columns or 0, ok and height / sprite.rows or 0
end

---How far from its origin a description reaches, on each axis.
---@param described retrace.Description
---@return retrace.Vec
local function reach_of(described)
  local x, y = 0, 0
  local function include(across, down)
    x, y = math.max(x, math.abs(across)), math.max(y, math.abs(down))
  end
  local shape, sprite, text =
    values_of(described, "shape"), values_of(described, "sprite"), values_of(described, "text")
  for _, point in ipairs(shape and shape.points or {}) do
    include(point.x, point.y)
  end
  if shape and not shape.points then
    local across = 2 * (shape.radius or 16)
    local size = shape.size or vec(shape.length or across, across)
    include(size.x / 2, size.y / 2)
  end
  if sprite and sprite.image then
    local width, height = cell_size(sprite)
    include(width / 2, height / 2)
  end
  if text then
    include(draw.measure(tostring(text.text), { size = text.size }) / 2, text.size / 2)
  end
  for _, child in ipairs(described.children or {}) do
    local at, reach = child.fields.position or vec.zero, reach_of(child)
    include(math.abs(at.x) + reach.x, math.abs(at.y) + reach.y)
  end
  return vec(x, y)
end

---@param shape table
---@param pixel number
local function paint_shape(shape, pixel)
  local style = { color = shape.color, outline = shape.outline, width = pixel }
  if not shape.visible then
    style = { outline = theme.faint, width = pixel }
  end
  if shape.points then
    draw.polygon(shape.points, style)
  elseif shape.radius then
    draw.circle(0, 0, shape.radius, style)
  else
    local size = shape.size or vec(shape.length or 32, shape.length and shape.thickness or 32)
    style.radius = shape.corner_radius
    draw.rect(-size.x / 2, -size.y / 2, size.x, size.y, style)
  end
end

---@param described retrace.Description
---@param pixel number
---@param is_drawn boolean whether its behaviours have shown what an invisible shape stands for
local function paint_looks(described, pixel, is_drawn)
  local shape, sprite, text =
    values_of(described, "shape"), values_of(described, "sprite"), values_of(described, "text")
  local has_picture = sprite and sprite.image and cell_size(sprite) > 0
  if shape and (shape.visible or not (is_drawn or has_picture)) then
    paint_shape(shape, pixel)
  end
  if sprite and has_picture then
    local is_grid = sprite.columns * sprite.rows > 1
    local region = is_grid and { 0, 0, cell_size(sprite) } or nil
    draw.image(sprite.image, 0, 0, { color = sprite.color, region = region })
  end
  if text then
    local style = { size = text.size, color = text.color, align = "center", valign = "middle" }
    draw.text(tostring(text.text), 0, 0, style)
  end
  for _, child in ipairs(described.children or {}) do
    local at = child.fields.position or vec.zero
    draw.push(at.x, at.y, child.fields.angle or 0)
    paint_looks(child, pixel, false)
    draw.pop()
  end
end

---@param thumbnail retrace.Thumbnail
local function paint_model(thumbnail)
  for _, instance in ipairs(store.components[thumbnail.model.slot]) do
    local method = callbacks.method(instance, "draw")
    if method then
      canvas.isolated(function()
        thumbnail.has_failed = not guard.try(0, method, instance) or thumbnail.has_failed
      end)
    end
  end
end

---@param thumbnail retrace.Thumbnail
---@return boolean whether there is anything to paint
function thumbnails.has_look(thumbnail)
  local described = thumbnail.described
  return described ~= nil
    and (reach_of(described) ~= vec.zero or (thumbnail.model ~= nil and not thumbnail.has_failed))
end

---Paints it round the canvas's origin.
---@param thumbnail retrace.Thumbnail
---@param zoom number
function thumbnails.paint(thumbnail, zoom)
  local model = thumbnail.model
  local is_drawn = model ~= nil and store.is_alive(model) and not thumbnail.has_failed
  draw.scale(zoom)
  paint_looks(assert(thumbnail.described), 1 / zoom, is_drawn)
  if is_drawn then
    paint_model(thumbnail)
  end
end

---The zoom at which it fits a box.
---@param thumbnail retrace.Thumbnail
---@param box UiBox
---@return number
function thumbnails.zoom_for(thumbnail, box)
  local described = assert(thumbnail.described)
  local reach, shape = reach_of(described), values_of(described, "shape")
  if thumbnail.model and shape and not shape.visible then
    reach = vec(reach.x, math.min(reach.y, TALLEST * reach.x)) -- a trigger towers over what is drawn
  end
  reach = reach * (thumbnail.model and DRAWN_REACH or 1)
  local across, down = math.max(reach.x, LEAST_REACH), math.max(reach.y, LEAST_REACH)
  return math.min(box.width / 2 / across, box.height / 2 / down)
end

return thumbnails
