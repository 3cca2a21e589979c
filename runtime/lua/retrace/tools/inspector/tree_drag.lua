-- Dragging rows of the tree in the edit mode: onto another to go inside it, or between two.
local document = require("retrace.scene.document")
local outline = require("retrace.scene.outline")
local state = require("retrace.tools.inspector.state")
local structure = require("retrace.tools.editing.structure")
local tables = require("retrace.base.tables")
local travel = require("retrace.tools.inspector.travel")
local undo = require("retrace.tools.editing.undo")

local tree_drag = {}

local THRESHOLD, EDGE = 6, 0.28

---@class retrace.RowDrag
---@field object retrace.Object
---@field has_moved? boolean
---@field has_target? boolean whether it is over a row, which gave the next two
---@field parent? retrace.Entry
---@field before? retrace.Entry

---@type retrace.RowDrag?
local drag

---@param entry retrace.Entry
---@return retrace.Entry?
local function following(entry)
  local siblings = outline.present(entry.parent or assert(document.current))
  return siblings[(tables.index_of(siblings, entry) or #siblings) + 1]
end

---@param objects retrace.Object[]
---@param parent retrace.Entry?
---@param before retrace.Entry?
local function move_all(objects, parent, before)
  -- One that is itself moved marks no place: the later ones would pass it.
  while before and tables.index_of(objects, document.living(before)) do
    before = following(before)
  end
  local _, refusal = undo.group("moving in the tree", function()
    for _, object in ipairs(objects) do
      local _, problem = structure.move(document.entry_of(object), parent, before)
      if problem then
        return nil, problem
      end
    end
    state.select_all(objects)
  end)
  state.edit_mode.catch_up(true) -- rows are in the order of spawning
  return nil, refusal
end

---Lets a row be picked up, or be the place to drop others.
---@param ui Ui
---@param item UiItem
---@param object retrace.Object
function tree_drag.row(ui, item, object)
  if item.pressed and state.is_editing then
    drag = { object = object }
  end
  if not (drag and drag.has_moved and ui:points_at(item) and ui:points_at(item.clip)) then
    return
  end
  local entry, down = document.entry_of(object), (ui.input.y - item.y) / item.height
  drag.has_target = true
  if down > EDGE and down < 1 - EDGE then
    drag.parent, drag.before = entry, nil
    ui:paint_box(item, { outline = ui.theme.accent })
    return
  end
  drag.parent, drag.before = entry.parent, down <= EDGE and entry or following(entry)
  local y = item.y + (down <= EDGE and 0 or item.height) - 1
  ui:paint_box({ x = item.x, y = y, width = item.width, height = 2 }, { fill = ui.theme.accent })
end

---@return boolean
function tree_drag.is_under_way()
  return drag ~= nil and drag.has_moved == true
end

---Follows the rows of a pass.
---@param ui Ui
---@param list UiBox below whose last row is the end of the scene
function tree_drag.finish(ui, list)
  if not drag then
    return
  elseif ui.input:down("mouse_left") then
    drag = { object = drag.object, has_moved = drag.has_moved or travel(ui) >= THRESHOLD }
    return
  end
  if drag.has_moved and (drag.has_target or ui:points_at(list)) then
    local roots = state.selected_roots()
    local objects = tables.index_of(roots, drag.object) and roots or { drag.object }
    table.sort(objects, function(a, b)
      return a.spawn_number < b.spawn_number
    end)
    state.act(move_all, objects, drag.parent, drag.before)
  end
  drag = nil
end

return tree_drag
