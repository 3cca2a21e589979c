-- The widgets for a stage's text, size and tray.
local documents = require("connect.editor.document")
local kinds = require("connect.kinds")
local rt = require("retrace")
local stages = require("connect.stage")

-- Returns -1, 1 or nil.
local function stepper(label, value, least, most)
  local change
  rt.ui.row({ 1, 36, 40, 36 }, function()
    rt.ui.label(label, { height = 26 })
    change = rt.ui.button("-", { id = label .. " less", height = 26, disabled = value <= least })
        and -1
      or change
    rt.ui.label(tostring(value), { align = "center", height = 26 })
    change = rt.ui.button("+", { id = label .. " more", height = 26, disabled = value >= most })
        and 1
      or change
  end)
  return change
end

local function text(document, label, key)
  local value, changed = rt.ui.text_field(label, document.stage[key] or "")
  if changed then
    documents.edit(document, function(stage)
      stage[key] = value ~= "" and value or nil
    end, label)
  end
end

-- Pieces that fall off the edge are removed; undo brings them back.
local function side(document, label, axis)
  local change = stepper(label, document.stage.size[axis], 1, stages.MAX_SIDE)
  if change then
    documents.edit(document, function(stage)
      stage.size[axis] = stage.size[axis] + change
      for index = #stage.pieces, 1, -1 do
        if stage.pieces[index].cell[axis] >= stage.size[axis] then
          table.remove(stage.pieces, index)
        end
      end
    end)
  end
end

local function stock(document, name, title)
  local change = stepper(title, stages.in_tray(document.stage, name), 0, stages.MAX_IN_TRAY)
  if change then
    documents.edit(document, function(stage)
      stages.add_to_tray(stage, name, change)
      stage.tray[name] = stage.tray[name] > 0 and stage.tray[name] or nil
    end)
  end
end

---@param document connect.Document
---@param palette string[]
local function settings(document, palette)
  text(document, "Name", "name")
  text(document, "Author", "author")
  text(document, "Note", "note")
  side(document, "Columns", 1)
  side(document, "Rows", 2)
  rt.ui.label("In the tray", { bold = true })
  rt.ui.scroll("Tray", { height = 166 }, function()
    for _, name in ipairs(palette) do
      local kind = not name:find(" ") and kinds.find(name)
      if kind and not kind.anchored then
        stock(document, name, kind.title)
      end
    end
  end)
end

return settings
