-- How a designer has arranged the tools. It is kept beside the project's saves, from run to run.
local files = require("retrace.base.files")
local json = require("retrace.base.json")
local log = require("retrace.base.log")
local numbers = require("retrace.base.numbers")
local plain = require("retrace.core.schema.plain")
local project = require("retrace.project.project")
local tables = require("retrace.base.tables")

local preferences = {}

-- `palette` is the bottom panel's height in the edit mode. A height of 0 is whatever suits the view.
local DEFAULTS = {
  left = 208,
  right = 328,
  bottom = 0,
  palette = 0,
  left_folded = false,
  right_folded = false,
  bottom_folded = false,
  zoom = 1,
  grid_size = 16,
  snaps = true,
}

---The least and the most of each number.
preferences.RANGES = {
  left = { 150, 1e4 },
  right = { 270, 1e4 },
  bottom = { 0, 1e4 },
  palette = { 0, 1e4 },
  zoom = { 0.75, 3 },
  grid_size = { 1, 1024 },
}

---@type table<string, any>
preferences.values = tables.copy(DEFAULTS)

---The values as the file has them; nil until it has been looked for.
---@type table?
local stored

---@return string
local function path()
  return project.data_folder() .. "/inspector.json"
end

---Takes what the last run left. A value that is missing or of the wrong type has its default.
function preferences.load()
  local kept = json.decode(files.read(path()) or "")
  kept = type(kept) == "table" and kept or {}
  for key, default in pairs(DEFAULTS) do
    local range = preferences.RANGES[key]
    ---@type any
    local value = default
    if type(kept[key]) == type(default) then
      value = kept[key]
    end
    preferences.values[key] = range and numbers.clamp(value, range[1], range[2]) or value
  end
  stored = tables.copy(preferences.values)
end

---Writes the values if they have changed.
function preferences.store()
  if stored and not plain.equal(stored, preferences.values) then
    stored = tables.copy(preferences.values)
    local ok, problem = files.write(path(), json.encode(stored) .. "\n")
    if not ok then
      log.warn("the panels' layout cannot be kept: " .. problem)
    end
  end
end

return preferences
