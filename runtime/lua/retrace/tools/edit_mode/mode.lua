-- Going between playing a scene and editing it.
--
-- To be edited, a scene is started and held before its first tick, so that behaviours draw and maps
-- fill as they do in play. It is started again after each edit: what is shown is what loading gives.
-- An edit also reaches the living objects at once, so a large scene can wait for a pause in the work.
local builder = require("retrace.scene.builder")
local camera = require("retrace.features.display.camera")
local components = require("retrace.core.objects.components")
local document = require("retrace.scene.document")
local effects = require("retrace.core.sim.effects")
local hooks = require("retrace.base.hooks")
local lifecycle = require("retrace.core.objects.lifecycle")
local outline = require("retrace.scene.outline")
local poses = require("retrace.tools.editing.poses")
local retrace = require("retrace.app.retrace")
local rows = require("retrace.tools.inspector.rows")
local saves = require("retrace.features.save.pending")
local scenes = require("retrace.app.scenes")
local session = require("retrace.core.session")
local state = require("retrace.tools.inspector.state")
local store = require("retrace.core.store")
local timings = require("retrace.base.timings")
local vec = require("retrace.base.vec")

local mode = {}

-- How much of the viewport the game's view takes at first.
local FIRST_ZOOM = 0.92

-- Up to this many objects start within a frame. More wait for a pause of this many seconds.
local FEW_OBJECTS, PAUSE = 200, 0.6

---When the scene was last edited, if it has not been started since.
---@type number?
local edited_at

---The scene that was sent to be played, and how it was being looked at.
---@type {scene: retrace.Document, lens: table?}?
local left

---An object that destroys itself in `start`, as a marker may, is still there to be edited.
---@param entry retrace.Entry
local function stand_in_for(entry)
  local batch = {}
  builder.create_entry(entry, document.living(entry.parent), batch)
  builder.attach(batch)
  for _, object in ipairs(store.tree(entry.object.slot)) do
    for _, component in ipairs(store.components[object.slot]) do
      if not components.definition_of(component).core then
        rawset(component, "enabled", false)
      end
    end
  end
end

---Takes back whatever `start` has done to the places of the scene's own objects.
---@param owner retrace.Document|retrace.Entry
local function show_as_authored(owner)
  for _, entry in ipairs(outline.present(owner)) do
    if not document.living(entry) then
      stand_in_for(entry)
    end
    local object, pose = assert(entry.object), poses.own(entry)
    object.position, object.angle, object.scale = pose.position, pose.angle, pose.scale
    lifecycle.arrive(object)
    show_as_authored(entry)
  end
end

local function look_at_view()
  local x, y = camera.centre()
  camera.lens = { x = x, y = y, zoom = camera.values.zoom * FIRST_ZOOM }
end

hooks.on("scene_started", function(scene)
  if state.is_editing then
    show_as_authored(scene)
    rows.invalidate()
    edited_at = nil
    if not camera.lens then
      look_at_view()
    end
  end
end)

for _, notice in ipairs({ "tweaked", "edited", "reloaded", "map_reloaded" }) do
  hooks.on(notice, function()
    edited_at = state.is_editing and timings.now() or nil
  end)
end

---@param at_once? boolean for an edit that does not show until then
function mode.catch_up(at_once)
  local is_small = store.world.alive_count <= FEW_OBJECTS
  if edited_at and (at_once or is_small or timings.now() - edited_at >= PAUSE) then
    retrace.restart()
  end
end

---Has whichever scene starts next be edited.
function mode.begin()
  state.is_editing, state.is_open, state.picks = true, true, true
  effects.is_editing, session.is_held, camera.lens = true, true, nil
end

---Edits another scene. The unsaved changes of this one are kept.
---@param name string
---@param lens? table
---@return true?
---@return string? problem
function mode.open(name, lens)
  local scene, problem = document.open(name)
  if not scene then
    return nil, problem
  end
  retrace.cancel()
  mode.begin()
  camera.lens = lens
  hooks.emit("edited") -- a recording cannot follow
  scenes.begin_game(scene, session.options.seed or 0)
  return true
end

local function play()
  left = { scene = assert(document.current), lens = camera.lens }
  state.is_editing, state.picks, session.is_held, camera.lens = false, false, false, nil
  effects.is_editing = false
  retrace.restart()
end

---Goes back to the scene that was being edited, wherever the game has got to; or else edits this one.
local function edit()
  local back = left or { scene = document.current }
  left = nil
  if back.scene ~= document.current and back.scene.file then
    return mode.open(back.scene.file, back.lens)
  end
  saves.set(assert(document.current), nil) -- a loaded save is no part of what is authored
  mode.begin()
  camera.lens = back.lens
  retrace.restart()
end

function mode.switch()
  return (state.is_editing and play or edit)()
end

---Centres the view on the selection; with none, shows what the game's camera does.
function mode.frame_selection()
  local objects, sum = state.selection(), vec.zero
  for _, object in ipairs(objects) do
    sum = sum + object.world_position / #objects
  end
  if objects[1] then
    camera.lens = { x = sum.x, y = sum.y - sum.z, zoom = camera.lens.zoom }
  else
    look_at_view()
  end
end

return mode
