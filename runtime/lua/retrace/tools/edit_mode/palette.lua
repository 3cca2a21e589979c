-- The palette: tiles to drag into the view, or to click for one in the middle of it.
local camera = require("retrace.features.display.camera")
local document = require("retrace.scene.document")
local draw = require("retrace.features.display.draw_api")
local grid = require("retrace.tools.edit_mode.grid")
local hooks = require("retrace.base.hooks")
local json = require("retrace.base.json")
local pieces = require("retrace.tools.edit_mode.pieces")
local selecting = require("retrace.tools.edit_mode.selecting")
local state = require("retrace.tools.inspector.state")
local structure = require("retrace.tools.editing.structure")
local thumbnails = require("retrace.tools.edit_mode.thumbnails")
local travel = require("retrace.tools.inspector.travel")
local vec = require("retrace.base.vec")

local TILE_WIDTH, TILE_HEIGHT, LABEL_HEIGHT, SEARCH_WIDTH = 56, 74, 18, 150
local PREFAB_COLOR, DRAG_THRESHOLD = "#8fc1ff", 6

---@type retrace.Piece[]?
local all

---@type table<retrace.Piece, retrace.Thumbnail>
local made = {}

local query = ""

---The scene that those were made for.
---@type retrace.Document?
local scene

for _, notice in ipairs({ "reloaded", "files_changed" }) do
  hooks.on(notice, function()
    all = nil
  end)
end

---@param piece retrace.Piece
---@param point retrace.Vec
local function add(piece, point)
  local raw = json.decode(piece.text)
  raw.position = { point.x, point.y }
  local object, problem = structure.add(raw)
  state.select(object)
  return object, problem
end

---Shows a piece where it would land.
---@param ui Ui
---@param viewport retrace.Viewport
---@param thumbnail retrace.Thumbnail
---@param point retrace.Vec
local function paint_ghost(ui, viewport, thumbnail, point)
  local at = viewport.to_screen(point)
  ui:within({ clip = viewport.box, layer = ui.layer + 1 }, function()
    ui:paint_custom(viewport.box, function()
      draw.translate(at.x, at.y)
      draw.opacity(0.7)
      draw.circle(0, 0, 3, ui.theme.accent)
      thumbnails.paint(thumbnail, 1 / viewport.pixel)
    end)
  end)
end

---@param ui Ui
---@param item UiItem
---@param piece retrace.Piece
---@param thumbnail retrace.Thumbnail
local function paint_tile(ui, item, piece, thumbnail)
  local theme, is_lit = ui.theme, item.hovered or item.held
  local well = { x = item.x, y = item.y, width = item.width, height = item.height - LABEL_HEIGHT }
  ui:paint_box(well, { fill = theme.well, outline = is_lit and theme.accent or theme.button })
  if thumbnails.has_look(thumbnail) then
    ui:within({ clip = ui.overlap(ui.inset(well, 1, 1, 1), ui.clip) }, function()
      ui:paint_custom(ui.inset(well, 7, 7, 7), function(box)
        draw.translate(box.x + box.width / 2, box.y + box.height / 2)
        thumbnails.paint(thumbnail, thumbnails.zoom_for(thumbnail, box))
      end)
    end)
  else
    local icon = thumbnail.problem and "close" or piece.kind == "prefab" and "cube" or "target"
    ui:paint_icon(icon, well, thumbnail.problem and theme.danger or theme.faint)
  end
  local color = piece.kind == "prefab" and PREFAB_COLOR or is_lit and theme.text or theme.dim
  local label =
    { x = item.x - 2, y = well.y + well.height, width = item.width + 4, height = LABEL_HEIGHT }
  ui:paint_text(piece.label:match("[^/]*$"), label, { size = 11, align = "center", color = color })
end

---@param ui Ui
---@param viewport retrace.Viewport
---@param piece retrace.Piece
local function tile(ui, viewport, piece)
  made[piece] = made[piece] or thumbnails.new(piece)
  local thumbnail = made[piece]
  local options = { height = TILE_HEIGHT, tooltip = thumbnail.problem or piece.doc }
  local item = ui:area(piece.label .. " " .. piece.kind, options)
  state.act(thumbnails.prepare, thumbnail)
  paint_tile(ui, item, piece, thumbnail)

  local point = item.held and selecting.pointed_at(ui, viewport)
  if item.clicked and travel(ui) < DRAG_THRESHOLD then
    point = vec(camera.lens.x, camera.lens.y)
  end
  point = point and grid.snap(point, grid.applies(ui))
  if point and not ui.input:down("mouse_left") then
    state.act(add, piece, point)
  elseif point and thumbnail.described then
    paint_ghost(ui, viewport, thumbnail, point)
  end
end

---@param ui Ui
---@param height number
---@param viewport retrace.Viewport
return function(ui, height, viewport)
  local flow, gap = ui.flow, ui.theme.gap
  local options = { x = flow.x + flow.width - SEARCH_WIDTH, y = flow.y - ui.theme.row - 2 * gap }
  options.width, options.hide_label, options.icon = SEARCH_WIDTH, true, "search"
  options.placeholder = "Search"
  query = ui:text_field("Search the palette", query, options)
  if not all or scene ~= document.current then
    all, made, scene = pieces(), {}, document.current
  end
  local shown = {}
  for _, piece in ipairs(all) do
    local is_match = (piece.label .. " " .. piece.doc):lower():find(query:lower(), 1, true)
    shown[#shown + 1] = is_match and piece or nil
  end
  local columns = math.max(1, math.floor((flow.width - 10) / (TILE_WIDTH + gap)))
  options = { height = height, row_height = TILE_HEIGHT + gap }
  ui:list("Palette", math.ceil(#shown / columns), options, function(line)
    ui:row(columns, function()
      for at = (line - 1) * columns + 1, math.min(#shown, line * columns) do
        tile(ui, viewport, shown[at])
      end
    end)
  end)
end
