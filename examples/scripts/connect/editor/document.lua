-- The stage being edited, with its history and its file.
local stages = require("connect.stage")

---@class connect.Document plain data
---@field stage connect.Stage never changed in place, so the history can share it
---@field saved connect.Stage as it was last opened or saved
---@field path? string
---@field past connect.Stage[]
---@field future connect.Stage[]
---@field gesture? string what made the last change

local MAX_UNDO = 500

local documents = {}

local function blank()
  return {
    format = 1,
    name = "Untitled",
    size = { 8, 6 },
    pieces = { stages.new_piece("source", 0, 2), stages.new_piece("goal", 7, 0) },
    tray = { mirror = 1 },
  }
end

---@param stage? connect.Stage a small one to start from, if not given
---@param path? string
---@return connect.Document
function documents.new(stage, path)
  stage = stage or blank()
  return { stage = stage, saved = stage, path = path, past = {}, future = {} }
end

---@param document connect.Document
---@return boolean
function documents.is_unsaved(document)
  return not stages.same(document.stage, document.saved)
end

---Changes in a row that name the same gesture, such as typing in one field, are undone together.
---@param document connect.Document
---@param stage connect.Stage
---@param gesture? string
---@return boolean changed
function documents.replace(document, stage, gesture)
  if stages.same(stage, document.stage) then
    return false
  end
  if not gesture or gesture ~= document.gesture then
    table.insert(document.past, document.stage)
  end
  if #document.past > MAX_UNDO then
    table.remove(document.past, 1)
  end
  document.stage, document.future, document.gesture = stage, {}, gesture
  return true
end

---@param document connect.Document
---@param change fun(stage: connect.Stage) alters a copy
---@param gesture? string
---@return boolean changed
function documents.edit(document, change, gesture)
  local stage = stages.copy(document.stage)
  change(stage)
  return documents.replace(document, stage, gesture)
end

local function travel(document, from, to)
  if #from > 0 then
    table.insert(to, document.stage)
    document.stage, document.gesture = table.remove(from), nil
  end
end

---@param document connect.Document
function documents.undo(document)
  travel(document, document.past, document.future)
end

---@param document connect.Document
function documents.redo(document)
  travel(document, document.future, document.past)
end

return documents
