-- Reading and writing stages, and the list of those that come with the game.
local rt = require("retrace")
local stages = require("connect.stage")
local validate = require("connect.validate")

local FOLDER = "assets/stages"

local stage_file = {}

---@param path string in the project, or absolute
---@return connect.Stage?
---@return string? problem
function stage_file.read(path)
  local stage, problem = rt.json.read(path)
  if stage == nil then
    return nil, problem
  end
  local valid, fault = validate(stage)
  if not valid then
    return nil, ("%s: %s"):format(path, fault)
  end
  return stage
end

---Refuses a stage that could not be read back.
---@param path string
---@param stage connect.Stage
---@return boolean?
---@return string? problem
function stage_file.write(path, stage)
  local valid, fault = validate(stage)
  if not valid then
    return nil, fault
  end
  local tidy = rt.json.ordered(stages.copy(stage), stages.KEYS)
  tidy.tray = tidy.tray and rt.json.object(tidy.tray)
  for _, piece in ipairs(tidy.pieces) do
    rt.json.ordered(piece, { "type", "cell" })
  end
  return rt.json.write(path, tidy)
end

---The paths of the game's own stages, in the order of their names.
---@return string[]
function stage_file.list()
  local paths = {}
  for _, name in ipairs(rt.files.list(FOLDER) or {}) do
    if name:match("%.json$") then
      table.insert(paths, FOLDER .. "/" .. name)
    end
  end
  return paths
end

return stage_file
