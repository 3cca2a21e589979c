-- The panel of objects.
local actions = require("retrace.tools.inspector.actions")
local components = require("retrace.core.objects.components")
local lens = require("retrace.tools.inspector.lens")
local offered = require("retrace.project.offered")
local offering = require("retrace.tools.inspector.offering")
local rows = require("retrace.tools.inspector.rows")
local state = require("retrace.tools.inspector.state")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local tree_drag = require("retrace.tools.inspector.tree_drag")

local ROW_HEIGHT, INDENT, ARROW = 22, 12, 18
local NEW_OBJECT, PREFAB_COLOR = "A new object", "#8fc1ff"

local query = ""

---@return table<retrace.Entry, true>
local function changed_entries()
  local entries = {}
  for _, change in ipairs(actions.pending()) do
    entries[change.entry] = true
  end
  return entries
end

local function label_of(object)
  if object.name then
    return object.name
  end
  local first = store.components[object.slot][1]
  local kind = first and components.definition_of(first).name or "object"
  return ("%s #%d"):format(kind, object.spawn_number)
end

local function label_color(theme, object, is_selected)
  if is_selected then
    return theme.accent
  elseif not object.active then
    return theme.faint
  end
  local entry = store.entries[object.slot]
  if state.is_editing and not (entry and entry.is_in_scene) then
    return theme.dim
  elseif entry and entry.is_in_scene and entry.base.prefab then
    return PREFAB_COLOR
  end
  return object.name and theme.text or theme.dim
end

---@param ui Ui
local function arrow(ui, object, box)
  local is_open = rows.expanded[rows.key(object.slot)]
  local item = ui:area("Expand", { x = box.x, y = box.y, width = ARROW, height = ROW_HEIGHT })
  ui:paint_icon(is_open and "down" or "right", item, item.hovered and ui.theme.text or ui.theme.dim)
  if item.clicked then
    rows.expanded[rows.key(object.slot)] = not is_open or nil
    rows.invalidate()
  end
end

---Selects the rows from the last one that was selected to this.
---@param object retrace.Object
local function select_up_to(object)
  local last = state.selected()
  local to = rows.index_of(object) or 1
  local from, objects = last and rows.index_of(last) or to, {}
  for at = to, from, from < to and -1 or 1 do
    table.insert(objects, rows.objects[at])
  end
  state.select_all(objects)
end

---@param ui Ui
---@param item UiItem
---@param object retrace.Object
local function take_clicks(ui, item, object)
  tree_drag.row(ui, item, object)
  if item.double_clicked and state.picks then
    lens.centre_on(object)
  elseif not item.clicked or tree_drag.is_under_way() then
    return
  elseif ui.input:holds("shift") then
    state.act(select_up_to, object)
  else
    state.act(ui.input:holds("ctrl") and state.toggle or state.select, object)
  end
end

---@param ui Ui
local function object_row(ui, object, depth, is_changed, is_selected)
  local theme, label = ui.theme, label_of(object)
  local item = ui:area(label, { height = ROW_HEIGHT, id = "row" })
  if is_selected then
    ui:paint_box(item, { fill = theme.selected })
  elseif item.hovered then
    ui:paint_box(item, { fill = theme.button })
  end
  local box = ui.inset(item, math.min(depth, 8) * INDENT, 0)
  if store.families[object.slot].first_child ~= 0 and query == "" then
    arrow(ui, object, box)
  end
  local color = label_color(theme, object, is_selected)
  ui:paint_text(label, ui.inset(box, ARROW, 14), { color = color })
  if is_changed then
    ui:paint_box(
      { x = item.x + item.width - 12, y = item.y + 8, width = 6, height = 6 },
      { fill = theme.changed, radius = 3 }
    )
  end
  take_clicks(ui, item, object)
end

---@return integer? row
local function row_to_reveal()
  local object = state.reveals and state.selected()
  state.reveals = false
  if not object then
    return nil
  end
  local parent = object.parent
  while parent do
    rows.expanded[rows.key(parent.slot)], parent = true, parent.parent
  end
  rows.invalidate()
  rows.refresh(query)
  return rows.index_of(object)
end

local function things_to_add()
  local prefabs = offered("assets/prefabs", ".json")
  return tables.append({ NEW_OBJECT }, offering(prefabs, prefabs))
end

---@param ui Ui
---@param height number
return function(ui, height)
  local theme = ui.theme
  ui:row({ 1, theme.row }, function()
    local options = {
      hide_label = true,
      icon = "search",
      placeholder = ("%d objects"):format(store.world.alive_count - #tables.keys(state.props)),
    }
    options.tooltip = "Search by name, tag or component"
    query = ui:text_field("Search", query, options)
    local choice = ui:choice_button(
      "Add object",
      things_to_add,
      { icon = "plus", hide_label = true, tooltip = "Add an object or a prefab" }
    )
    if choice then
      state.act(actions.add, choice ~= NEW_OBJECT and choice or nil)
    end
  end)
  rows.refresh(query)
  local options =
    { height = height - theme.row - theme.gap, row_height = ROW_HEIGHT, reveal = row_to_reveal() }
  local changed, selected, box = changed_entries(), state.selection(), ui:peek(options)
  ui:list("Objects", rows.count, options, function(index)
    local object, depth = rows.objects[index], rows.depths[index] or 0
    if store.is_alive(object) then
      local is_selected = tables.index_of(selected, object) ~= nil
      object_row(ui, object, depth, changed[store.entries[object.slot]], is_selected)
    end
  end)
  tree_drag.finish(ui, box)
end
