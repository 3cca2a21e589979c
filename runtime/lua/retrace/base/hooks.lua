-- Notices of things that have happened, for whoever keeps something up to date by them.
--
-- Listeners must not depend on each other's order. Work that has an order is called by name, from
-- app/tick.lua, app/scenes.lua and tools/run/frames.lua.
local hooks = {}

---Every notice, with its listeners. The comment gives the arguments.
---@type table<string, function[]>
local listeners = {
  scene_starting = {}, -- (scene) before its objects are made
  scene_started = {}, -- (scene) after every `start`
  ticked = {}, -- () a tick is over
  retrace_started = {}, -- (restarts) a retrace or a seek has begun
  retrace_finished = {}, -- ()
  tweaking = {}, -- (tweak) it has been checked, and is about to reach the document and its object
  tweak_noted = {}, -- (tweak) it is in the document, and has yet to reach its object
  tweaked = {}, -- (tweak)
  tweak_kept = {}, -- (tweak) in place of the last two, if its object or component is not there
  tweaked_shared = {}, -- (path, preset)
  evaluated = {}, -- () code was run by hand
  edited = {}, -- () objects or components were added or deleted by hand
  saved = {}, -- (report) tweaks have been written to the scene's file
  source_read = {}, -- (source) a script, scene or prefab is in use
  file_used = {}, -- (file) so is a file that a map names or a script reads
  files_changed = {}, -- (files) the watcher has seen them written, made or deleted
  reloaded = {}, -- (files) scripts, scenes or prefabs have been swapped in
  map_reloaded = {}, -- (file)
  asset_loaded = {}, -- (asset) a picture, font or sheet has been read, or read again
  language_changed = {}, -- () or its table has been read again
  sheet_changed = {}, -- (sheet)
  spec_file_ended = {}, -- () what outlasts a game must go back to how the process began
}

---@param notice string
---@return function[]
local function listeners_of(notice)
  return listeners[notice] or error(("base/hooks.lua declares no notice %q"):format(notice), 3)
end

---@param notice string
---@param listener function
function hooks.on(notice, listener)
  table.insert(listeners_of(notice), listener)
end

---@param notice string
---@param ... any
function hooks.emit(notice, ...)
  local list = listeners_of(notice)
  for index = 1, #list do
    list[index](...)
  end
end

-- One loop serves every listener, so compiling it would only breed side traces.
jit.off(hooks.emit)

return hooks
