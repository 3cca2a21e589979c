-- The stage editor's toolbar, files and play-test. Its object also has connect/editor/tools,
-- connect/editor/verdict and connect/play.
local choosers = require("connect.chooser")
local colors = require("connect.colors")
local documents = require("connect.editor.document")
local layout = require("connect.layout")
local rt = require("retrace")
local settings = require("connect.editor.settings")
local show_dialog = require("connect.editor.dialogs")
local stage_file = require("connect.stage_file")
local validate = require("connect.validate")

local CONTROLS = {
  editing = "Click: place or turn | Drag: move | Right click: erase | Ctrl+S: save | F5: play-test",
  testing = "Drag: place a piece | Click: turn it | Right click: take it back | F5: edit",
}

---@class connect.Editor : retrace.Behaviour
---@field stage string
---@field frame retrace.Object
---@field document connect.Document
---@field chooser table a connect.Chooser, or empty
---@field folder string
---@field intent string
---@field replacing string
---@field problem string
local Editor = rt.behaviour({
  order = 1, -- its dialogs go over the palette
  properties = {
    stage = { default = "", doc = "A stage file to open" },
    frame = { type = "object", doc = "Has the behaviour demo_frame" },
  },
  state = {
    document = { type = "table" },
    chooser = { type = "table" },
    folder = { default = "", doc = "Where a file was last chosen" },
    intent = { default = "", doc = "The method that waits for unsaved work to be dealt with" },
    replacing = { default = "", doc = "The file that saving would overwrite" },
    problem = "",
  },
})

---@return connect.Play
function Editor:play()
  return self.object:get("connect/play")
end

---@return connect.BoardView
function Editor:view()
  return self:play():view()
end

---@return boolean
function Editor:is_editing()
  return not self:play().playing
end

---Whether a dialog is open.
---@return boolean
function Editor:is_asking()
  return self.chooser.verb ~= nil or self.intent ~= "" or self.problem ~= ""
end

function Editor:start()
  self:start_new()
  self:stop_test()
  self:open_given()
end

function Editor:on_property(name)
  if name == "stage" then
    self:guard("open_given")
  end
end

function Editor:open_given()
  if self.stage ~= "" and not self:open(self.stage) then
    io.stderr:write(self.problem, "\n")
  end
end

---If the file is bad, the open stage stays as it is.
---@param path string
---@return boolean opened
function Editor:open(path)
  local stage, problem = stage_file.read(path)
  self.problem = problem or ""
  if stage then
    self.document = documents.new(stage, path)
  end
  return stage ~= nil
end

---@param path string
---@return boolean saved
function Editor:save_to(path)
  local saved, problem = stage_file.write(path, self.document.stage)
  self.problem = saved and "" or "Not saved: " .. problem
  if saved then
    self.document.path, self.document.saved, self.chooser = path, self.document.stage, {}
    rt.audio.play("sounds/checkpoint.wav")
    self:carry_on()
  end
  return saved or false
end

function Editor:save()
  if self.document.path then
    self:save_to(self.document.path)
  else
    self:save_as()
  end
end

function Editor:save_as()
  local name = (self.document.stage.name or ""):lower():gsub("[%s%p%c]+", "-"):match("^-*(.-)-*$")
  self.chooser = choosers.new("Save", self.folder, (name ~= "" and name or "stage") .. ".json")
end

-- These four lose the open stage, so they are called through `guard`.

function Editor:start_new()
  self.document = documents.new()
end

function Editor:choose_file()
  self.chooser = choosers.new("Open", self.folder)
end

function Editor:leave()
  self.frame:send("leave")
end

function Editor:quit()
  self.document.saved = self.document.stage
  rt.quit()
end

---Calls the method, but asks first if there is unsaved work.
---@param method string
function Editor:guard(method)
  self.intent, self.chooser, self.replacing = method, {}, ""
  if not documents.is_unsaved(self.document) then
    self:carry_on()
  end
end

function Editor:carry_on()
  local method = self.intent
  self.intent = ""
  if method ~= "" then
    self[method](self)
  end
end

function Editor:on_leave()
  if self:is_editing() then
    self:guard("leave")
  else
    self:stop_test()
  end
end

function Editor:on_quit()
  if documents.is_unsaved(self.document) then
    self:guard("quit")
    return false
  end
end

function Editor:set_mode(mode)
  self.frame:get("demo_frame").controls = CONTROLS[mode]
  self:play().android.visible = mode == "testing"
end

function Editor:start_test()
  local valid, problem = validate(self.document.stage)
  if valid then
    self:set_mode("testing")
    self:play():begin(self.document.stage)
  else
    self.problem = "It cannot be played yet: " .. problem
  end
end

function Editor:stop_test()
  self:set_mode("editing")
  self:play():finish()
  self:view():show(self.document.stage)
end

function Editor:show_toolbar()
  local document, x = self.document, 452
  local function button(label, shortcut, disabled)
    x = x + 100
    return rt.ui.button(
      label,
      { x = x, y = 14, width = 92, shortcut = shortcut, disabled = disabled }
    )
  end
  if button("New", "ctrl+n") then
    self:guard("start_new")
  end
  if button("Open", "ctrl+o") then
    self:guard("choose_file")
  end
  if button("Save", "ctrl+s") then
    self:save()
  end
  if button("Save as", "ctrl+shift+s") then
    self:save_as()
  end
  if button("Undo", "ctrl+z", #document.past == 0) then
    documents.undo(document)
  end
  if button("Redo", { "ctrl+y", "ctrl+shift+z" }, #document.future == 0) then
    documents.redo(document)
  end
  if
    rt.ui.button("Play-test", { x = x + 100, y = 14, width = 104, primary = true, shortcut = "f5" })
  then
    self:start_test()
  end
end

function Editor:show_settings()
  local document = self.document
  local file = document.path and document.path:match("[^/]*$") or "New stage"
  local side = layout.side
  local place =
    { x = side.x, y = side.y, width = side.width, height = side.height, hide_label = true }
  rt.ui.panel("Stage", place, function()
    local unsaved = documents.is_unsaved(document)
    local style = { bold = true, color = unsaved and colors.gold or colors.text }
    rt.ui.label(file .. (unsaved and " (unsaved)" or ""), style)
    settings(document, self.object:get("connect/editor/tools").palette)
    rt.ui.separator()
    self.object:get("connect/editor/verdict"):widgets()
  end)
end

function Editor:ui()
  if self:is_editing() then
    self:show_toolbar()
    self:show_settings()
  else
    rt.ui.panel("Play-test", layout.play_panel(), function()
      self:play():widgets()
      if rt.ui.button("Back to editing", { primary = true, shortcut = "f5" }) then
        self:stop_test()
      end
    end)
  end
  show_dialog(self)
end

return Editor
