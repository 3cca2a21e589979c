-- The stage editor's dialogs: a problem, replacing a file, choosing one, and unsaved work.
local choosers = require("connect.chooser")
local rt = require("retrace")

-- Shows a dialog, and returns the label of the button that was pressed. Escape presses the first.
local function ask(title, text, labels)
  local answer
  local place = { x = 640, y = 360, anchor = { 0.5, 0.5 }, width = 560, modal = true }
  rt.ui.panel(title, place, function()
    rt.ui.label(text, { wrap = true })
    rt.ui.row(#labels, function()
      for index, label in ipairs(labels) do
        local options = { shortcut = index == 1 and "escape" or nil, primary = index == #labels }
        answer = rt.ui.button(label, options) and label or answer
      end
    end)
  end)
  return answer
end

---@param editor connect.Editor
local function ask_about_unsaved(editor)
  local text = "This stage has changes that have not been saved."
  local answer = ask("Unsaved work", text, { "Cancel", "Discard changes", "Save first" })
  if answer == "Cancel" then
    editor.intent = ""
  elseif answer == "Discard changes" then
    editor:carry_on()
  elseif answer then
    editor:save()
  end
end

---@param editor connect.Editor
local function ask_about_replacing(editor)
  local path = editor.replacing
  local answer = ask("Replace the file?", path .. " already exists.", { "Cancel", "Replace" })
  editor.replacing = answer and "" or path
  if answer == "Replace" then
    editor:save_to(path)
  end
end

---@param editor connect.Editor
local function show_chooser(editor)
  local chooser = editor.chooser
  local path, cancelled = choosers.show(chooser)
  editor.folder = path and path:match("^(.*)/") or editor.folder
  if cancelled then
    editor.chooser, editor.intent = {}, ""
  elseif path and chooser.verb == "Open" then
    editor.chooser = editor:open(path) and {} or chooser
  elseif path and path ~= editor.document.path and rt.files.exists(path) then
    editor.replacing = path
  elseif path then
    editor:save_to(path)
  end
end

---Shows the most urgent one, if there is any.
---@param editor connect.Editor
return function(editor)
  if editor.problem ~= "" then
    editor.problem = ask("Something is wrong", editor.problem, { "OK" }) and "" or editor.problem
  elseif editor.replacing ~= "" then
    ask_about_replacing(editor)
  elseif editor.chooser.verb then
    show_chooser(editor)
  elseif editor.intent ~= "" then
    ask_about_unsaved(editor)
  end
end
