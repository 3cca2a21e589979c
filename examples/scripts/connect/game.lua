-- Connect's campaign: which stage is being played, which are solved, and the menus.
local choosers = require("connect.chooser")
local colors = require("connect.colors")
local layout = require("connect.layout")
local rt = require("retrace")
local stage_file = require("connect.stage_file")
local stage_menu = require("connect.stage_menu")

local SAVE = "connect"

---@class connect.Entry one of the game's own stages
---@field path string
---@field title string
---@field stage? connect.Stage nil if its file is bad

---@class connect.Game : retrace.Behaviour
---@field stage string
---@field path string
---@field title string
---@field following string
---@field solved table<string, boolean>
---@field menu connect.Entry[]
---@field chooser table a connect.Chooser, or empty
---@field folder string
---@field problem string
local Game = rt.behaviour({
  properties = {
    stage = { default = "", doc = "A stage file to play, instead of the first unsolved stage" },
  },
  state = {
    path = { default = "", doc = "Of the stage being played" },
    title = "",
    following = { default = "", doc = "The path of the next stage, if there is one" },
    solved = { type = "table", doc = "True for the path of each stage that has been won" },
    menu = { type = "table", doc = "The stages to choose from, while the list is open" },
    chooser = { type = "table" },
    folder = { default = "", doc = "Where a stage file was last opened" },
    problem = "",
  },
})

-- A file called 07-anything.json is stage 7, and those called 00-anything.json are the tutorial.
local function title_of(path, stage)
  local number = tonumber(path:match("^assets/stages/(%d+)"))
  local name = stage and stage.name ~= "" and stage.name or path:match("[^/]*$")
  return (number == 0 and "Tutorial: " or number and number .. ". " or "") .. name
end

---@return connect.Play
function Game:play()
  return self.object:get("connect/play")
end

---Starts a stage. If its file is bad, the present one stays as it is.
---@param path string
---@return boolean? opened
---@return string? problem
function Game:open(path)
  local stage, problem = stage_file.read(path)
  self.problem = problem or ""
  if not stage then
    return nil, problem
  end
  self.path, self.title, self.following = path, title_of(path, stage), ""
  local paths = stage_file.list()
  for index = 1, #paths - 1 do
    self.following = paths[index] == path and paths[index + 1] or self.following
  end
  self:play():begin(stage)
  return true
end

function Game:load_progress()
  local saved = rt.save.get(SAVE)
  local solved = type(saved) == "table" and saved.solved
  for _, path in ipairs(stage_file.list()) do
    self.solved[path] = type(solved) == "table" and solved[path] == true or nil
  end
end

function Game:start()
  self:load_progress()
  local paths = stage_file.list()
  local first = paths[1]
  for index = #paths, 1, -1 do
    first = self.solved[paths[index]] and first or paths[index]
  end
  self:open(first)
  self:on_property("stage")
end

function Game:on_property(name)
  if name == "stage" and self.stage ~= "" and not self:open(self.stage) then
    io.stderr:write(self.problem, "\n")
  end
end

function Game:on_won()
  self.solved[self.path] = true
  local saved, problem = rt.save.set(SAVE, { solved = self.solved })
  self.problem = saved and "" or "Your progress was not saved: " .. problem
  for _, path in ipairs(stage_file.list()) do
    if not self.solved[path] then
      return
    end
  end
  self:play().remark = "You have solved every stage. Make one of your own in the editor!"
end

function Game:open_menu()
  for index, path in ipairs(stage_file.list()) do
    local stage = stage_file.read(path)
    self.menu[index] = { path = path, title = title_of(path, stage), stage = stage }
  end
end

function Game:show_menu()
  local path, button = stage_menu(self.menu, self.solved, self.path)
  if path or button then
    self.menu = {}
  end
  if path then
    self:open(path)
  elseif button == "file" then
    self.chooser = choosers.new("Open", self.folder)
  end
end

function Game:show_chooser()
  local path, cancelled = choosers.show(self.chooser)
  local opened = path and self:open(path)
  if path then
    self.folder, self.chooser.problem, self.problem = self.chooser.folder, self.problem, ""
  end
  if opened or cancelled then
    self.chooser = {}
  end
end

function Game:show_problem()
  local place = { x = 640, y = 360, anchor = { 0.5, 0.5 }, width = 560, modal = true }
  rt.ui.panel("Something is wrong", place, function()
    rt.ui.label(self.problem, { color = colors.coral, wrap = true })
    if rt.ui.button("OK", { shortcut = "escape" }) then
      self.problem = ""
    end
  end)
end

function Game:ui()
  local play = self:play()
  rt.ui.panel(self.title, layout.play_panel(), function()
    play:widgets()
    rt.ui.row(2, function()
      if
        rt.ui.button("Stages", { shortcut = "s", primary = play.won and self.following == "" })
      then
        self:open_menu()
      end
      local stuck = not play.won or self.following == ""
      if
        rt.ui.button("Next stage", { primary = not stuck, disabled = stuck, shortcut = "enter" })
      then
        self:open(self.following)
      end
    end)
  end)
  if #self.menu > 0 then
    self:show_menu()
  elseif self.chooser.verb then
    self:show_chooser()
  elseif self.problem ~= "" then
    self:show_problem()
  end
end

return Game
