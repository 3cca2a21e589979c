-- The edit mode: the inspector's panels round the scene as it is authored, with tools to lay it out.
local clipboard = require("retrace.tools.edit_mode.clipboard")
local grid = require("retrace.tools.edit_mode.grid")
local guides = require("retrace.tools.edit_mode.guides")
local mode = require("retrace.tools.edit_mode.mode")
local palette = require("retrace.tools.edit_mode.palette")
local preferences = require("retrace.tools.inspector.preferences")
local scene_files = require("retrace.tools.edit_mode.scene_files")
local scene_panel = require("retrace.tools.edit_mode.scene_panel")
local selecting = require("retrace.tools.edit_mode.selecting")
local state = require("retrace.tools.inspector.state")
local vec = require("retrace.base.vec")

local edit_mode = {}

local KEYS = {
  ["ctrl+a"] = selecting.all,
  ["ctrl+c"] = clipboard.copy,
  ["ctrl+x"] = clipboard.cut,
  ["ctrl+v"] = clipboard.paste,
  ["ctrl+n"] = scene_files.ask_for_new,
  ["ctrl+shift+s"] = scene_files.ask_to_save_as,
  f = mode.frame_selection,
  g = grid.toggle,
}
local ARROWS = { left = vec(-1, 0), right = vec(1, 0), up = vec(0, -1), down = vec(0, 1) }

---@param ui Ui
---@param viewport retrace.Viewport
local function take_keys(ui, viewport)
  for chord, action in pairs(KEYS) do
    if ui:shortcut(chord) then
      state.act(action, selecting.pointed_at(ui, viewport))
    end
  end
  for key, direction in pairs(ARROWS) do
    if not ui.edit and ui.input:take(key, true) then
      state.act(
        selecting.nudge,
        direction * (ui.input:holds("shift") and preferences.values.grid_size or 1)
      )
    end
  end
end

---@param ui Ui
local function toolbar(ui)
  ui:row({ 52, 56, 70, 4, 70, 56 }, function()
    scene_files.buttons(ui)
    ui:label("")
    grid.widgets(ui)
  end)
end

---Gives the inspector its edit mode.
---@param at_once? boolean whether the first scene is to open in it
function edit_mode.install(at_once)
  state.edit_mode = {
    switch = mode.switch,
    catch_up = mode.catch_up,
    toolbar = toolbar,
    take_keys = take_keys,
    viewport = selecting.run,
    palette = palette,
    scene_panel = scene_panel,
    make_prefab = scene_files.ask_for_prefab,
    paint = guides,
  }
  if at_once then
    mode.begin()
  end
end

return edit_mode
