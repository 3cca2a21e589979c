-- Which keys the game has a use for, so that the tools can leave those to it.
--
-- A key is the game's if its actions have it, or if any script, scene or prefab that has been read
-- names it in quotes. So that is known before the first press, whichever way the game asks.
local hooks = require("retrace.base.hooks")
local manifest = require("retrace.core.manifest")
local sources = require("retrace.project.sources")
local tables = require("retrace.base.tables")

local game_keys = {}

---@type table<string, boolean>
local named = {}

---@param chord string
---@return boolean
local function is_in_sources(chord)
  for _, source in next, sources.accepted do
    for _, form in ipairs({ '"%s"', "'%s'", '"shift+%s"' }) do
      if source.text:find(form:format(chord), 1, true) then
        return true
      end
    end
  end
  return false
end

---@param chord string a key, or such as "ctrl+s"
---@return boolean
function game_keys.has(chord)
  for _, buttons in next, manifest.values.actions do
    if tables.index_of(buttons, chord) then
      return true
    end
  end
  if named[chord] == nil then
    named[chord] = is_in_sources(chord)
  end
  return named[chord]
end

for _, notice in ipairs({ "source_read", "reloaded", "scene_starting" }) do
  hooks.on(notice, function()
    named = {}
  end)
end

return game_keys
