-- The game's widget context, which runs on the tick's input record. It costs nothing in a tick that
-- has no widgets.
local Ui = require("retrace.features.ui")
local clock = require("retrace.core.sim.clock")
local display = require("retrace.features.display.window")
local faults = require("retrace.base.faults")
local guard = require("retrace.base.guard")
local input = require("retrace.core.input")
local manifest = require("retrace.core.manifest")
local paint = require("retrace.features.ui.kit.paint")
local raise = require("retrace.base.raise")
local session = require("retrace.core.session")
local settings = require("retrace.scene.settings")
local state = require("retrace.core.sim.state")
local themes = require("retrace.features.ui.themes")

local record = input.state.tick

local game = {}

local is_ui_phase, has_begun = false, false
local first_tick = 0

---The theme says where widgets are, and so what a click does. With none, project.json's is used.
game.state_table = state.new("ui", { theme = false }, {
  outlives_scenes = true,
  repair = function(saved)
    local kind = type(saved.theme)
    saved.theme = (kind == "string" or kind == "table") and saved.theme
  end,
})

---@return UiTheme
function game.theme()
  return themes.get(game.state_table.values.theme or manifest.values.theme)
end

-- The clipboard is not part of a recording, so a paste arrives as typed text: see paste.lua.
local clipboard = {
  get = function()
    return ""
  end,
  set = function(text)
    if session.has_window and text ~= "" then
      display.set_clipboard(text)
    end
  end,
}

game.ui = Ui.new(clipboard)

---Takes what widgets have used out of the record that the rest of the game reads.
function game.hide_used_input()
  local used = game.ui.input
  for name in next, used.hidden do
    input.hide(input.codes[name])
  end
  if used.hides_wheel then
    record.wheel.x, record.wheel.y = 0, 0
  end
  if used.hides_text then
    record.text[0] = 0
  end
end

local function begin()
  local size = settings.current.view.size
  has_begun = true
  game.ui.theme = game.theme()
  game.ui:begin(record, size.x, size.y, (clock.tick - first_tick) / clock.RATE)
  game.hide_used_input()
end

---The context, ready for widgets. It raises outside a `ui` callback.
---@return Ui
function game.context()
  if not is_ui_phase then
    raise("widgets belong in a behaviour's ui() callback; move this call there")
  elseif not has_begun then
    begin()
  end
  return game.ui
end

---The theme that a widget would get now.
---@return UiTheme
function game.current_theme()
  return is_ui_phase and has_begun and game.ui.theme or game.theme()
end

---A script's painter, whose errors halt the world as those of `draw_ui` do.
---@param painter fun(box: UiBox)
---@return fun(box: UiBox)
function game.guarded(painter)
  return function(box)
    if not faults.stuck[painter] then
      local ok, fault = guard.try(0, painter, box)
      if not ok then
        faults.report(fault)
      end
    end
  end
end

---Opens the part of the tick in which widgets may be called.
function game.begin_widgets()
  is_ui_phase, has_begun = true, false
  local ui = game.ui
  local has_painted = ui.layers[1] and ui.layers[1][1]
  if has_painted or ui.items[1] or next(ui.input.hidden) then
    begin()
  end
end

function game.end_widgets()
  is_ui_phase = false
  if has_begun then
    game.ui:finish()
    game.hide_used_input()
  end
end

function game.begin_scene()
  game.ui, first_tick = Ui.new(clipboard), clock.tick
end

function game.paint()
  paint(game.ui)
  local caret = game.ui.edit and game.ui.edit.caret_box
  if caret and session.has_window then
    display.set_text_area(caret.x, caret.y, caret.width, caret.height)
  end
end

---Which widget has the focus, and what is being typed.
---@type retrace.Memory
game.memory = { modules = { game } }

return game
