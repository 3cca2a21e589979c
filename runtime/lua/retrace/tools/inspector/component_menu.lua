-- The button that adds a component, and its list of them with what each is for.
local components = require("retrace.core.objects.components")
local files = require("retrace.base.files")
local lua_source = require("retrace.tools.editing.lua_source")
local offered = require("retrace.project.offered")
local offering = require("retrace.tools.inspector.offering")
local registry = require("retrace.core.objects.registry")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")

local WIDTH, ROW_HEIGHT, ROWS = 400, 40, 9

---@alias retrace.Offer {name: string, doc: string}

-- Scripts are not run to find out which are behaviours: that could have effects on the game.
---@param object retrace.Object
---@return retrace.Offer[]
local function offers_for(object)
  local docs, scripts, offers = {}, offered("scripts", ".lua"), {}
  for name, definition in pairs(registry.core) do
    docs[name] = definition.doc or ""
  end
  for name, path in pairs(scripts) do
    local text = files.read_text(path) or ""
    if text:find("behaviour%s*[({]") then
      docs[name] = lua_source.summary(text) or ("scripts/" .. name .. ".lua")
    end
  end
  for _, component in ipairs(store.components[object.slot]) do
    docs[components.definition_of(component).name] = nil
  end
  for at, name in ipairs(offering(docs, scripts)) do
    offers[at] = { name = name, doc = docs[name]:gsub("`", "") }
  end
  return offers
end

---Those whose name has the text, best first, and then those whose description does.
---@param offers retrace.Offer[]
---@param filter string
---@return retrace.Offer[]
local function matching(offers, filter)
  local by_name, by_doc, wanted = {}, {}, filter:lower()
  for _, offer in ipairs(offers) do
    if offer.name:lower():find(wanted, 1, true) then
      table.insert(by_name, offer.name == wanted and 1 or #by_name + 1, offer)
    elseif offer.doc:lower():find(wanted, 1, true) then
      table.insert(by_doc, offer)
    end
  end
  return tables.append(by_name, by_doc)
end

---@param ui Ui
---@param offer retrace.Offer
---@return boolean clicked
local function offer_row(ui, offer)
  local item =
    ui:area(offer.name, { height = ROW_HEIGHT, tooltip = #offer.doc > 62 and offer.doc or nil })
  if item.hovered or item.focused then
    ui:paint_box(item, { fill = ui.theme.hover })
  end
  local box = { x = item.x + 8, y = item.y + 3, width = item.width - 16, height = 18 }
  ui:paint_text(offer.name, box, { bold = true })
  ui:paint_text(
    offer.doc,
    tables.copy(box, { y = box.y + 16 }),
    { size = 12, color = ui.theme.dim }
  )
  return item.clicked
end

---@param ui Ui
---@param object retrace.Object
---@return string? name in the pass in which one is chosen
return function(ui, object)
  ui:button("Add component", { icon = "plus", hide_label = true, tooltip = "Add a component" })
  local owner, chosen = ui.items[#ui.items], nil
  local memory = ui:memory(owner.id)
  if owner.clicked then
    memory.offers, memory.filter = offers_for(object), ""
  end
  ui:popup(owner, WIDTH, ROWS * ROW_HEIGHT + ui.theme.row + 16, function(opened)
    local options = { hide_label = true, icon = "search", placeholder = "Filter", focus = opened }
    local filter, _, submitted = ui:text_field("Filter", memory.filter, options)
    local shown = matching(memory.offers, filter)
    memory.filter, chosen = filter, submitted and shown[1] or nil
    if ui.edit and ui.input:take("down") then
      ui.edit = nil
    end
    ui:list("choices", #shown, { height = ROWS * ROW_HEIGHT, row_height = ROW_HEIGHT }, function(at)
      chosen = offer_row(ui, shown[at]) and shown[at] or chosen
    end)
  end)
  if chosen then
    ui:close_popup(owner)
  end
  return chosen and chosen.name
end
