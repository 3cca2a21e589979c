-- The stock library's private helpers. They lie in scripts/_stock/, where no game puts a file by
-- accident. Release 1 had them directly under scripts/, and games may still use those short names.
local files = require("retrace.base.files")
local project = require("retrace.project.project")

local helpers = {}

local FOLDER = "_stock/"

-- How release 1's helpers began, by short name. This tells a game's edited copy of one from a file
-- that only has the same name.
local OPENINGS = {
  ["lives/course"] = "-- What `hazard`, `checkpoint` and `goal` share.",
  ["lives/stand_in"] = "-- Shows the lives left and the game over banner",
  ["oscillator/clock"] = "-- An oscillator's clock, which stands still",
  ["platformer/steering"] = "-- What the stock controllers share:",
  ["recall/trail"] = "-- How Recall looks: a glowing line",
  ["story/conditions"] = "-- The `when` of a rule, a reaction or a choice:",
  ["story/memory"] = "-- What an adventure remembers from room to room:",
  ["story/module_name"] = "-- The `check` of a property that names a module,",
  ["story/reactions"] = "-- What a rule can do. A reaction is a table",
  ["story/rules"] = "-- Checks a module of rules, and plays the first",
  ["story/sequence"] = "-- Plays one rule, on an object of its own",
}

---@param name string a script's path under scripts/
---@return boolean
function helpers.is_private(name)
  return name:sub(1, #FOLDER) == FOLDER
end

---The helper that answers to a short name, in a project with no script by that name.
---@param name string such as "story/rules"
---@return string? file
function helpers.by_short_name(name)
  return OPENINGS[name] and ("scripts/%s%s.lua"):format(FOLDER, name)
end

---The project's copy of a helper from release 1, which goes on replacing it from its old path.
---@param name string such as "_stock/story/rules"
---@return string? file
function helpers.old_copy(name)
  local short_name = helpers.is_private(name) and name:sub(#FOLDER + 1)
  if not OPENINGS[short_name] or project.has_own("scripts/" .. name .. ".lua") then
    return nil
  end
  local file = "scripts/" .. short_name .. ".lua"
  local path = project.lookup(file)
  local text = path and files.read_text(path) or ""
  return text:find(OPENINGS[short_name], 1, true) and file or nil
end

return helpers
