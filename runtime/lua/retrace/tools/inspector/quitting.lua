-- Asks before the game ends with changes unsaved.
local actions = require("retrace.tools.inspector.actions")
local dialog = require("retrace.tools.inspector.dialog")
local log = require("retrace.base.log")
local saving = require("retrace.tools.editing.saving")
local session = require("retrace.core.session")
local theme = require("retrace.features.ui.kit.theme")
local tick = require("retrace.app.tick")

local quitting = {}

local may_quit = false

---@type retrace.Question?
local question

local function save_and_quit()
  tick.wants_quit = actions.save()
end

local function quit_anyway()
  tick.wants_quit, may_quit = true, true
end

local function ask()
  question = {
    title = saving.count_text(#actions.pending()) .. " unsaved",
    text = actions.pending_summary(),
    color = theme.changed,
    answers = {
      { label = "Save and quit", action = save_and_quit },
      { label = "Quit anyway", action = quit_anyway },
    },
  }
  dialog.ask(question)
end

---The window was asked to close. Only the first such request is asked about.
---@return boolean
function quitting.refuses_close()
  may_quit = question ~= nil and dialog.current == question
  if may_quit or not actions.pending()[1] then
    return false
  end
  ask()
  log.note("there are unsaved tweaks; close the window again to quit without them")
  return true
end

---The game has ended itself, as by `rt.quit`.
---@return boolean
function quitting.refuses_end()
  if may_quit or not actions.pending()[1] then
    return false
  end
  session.is_held = true
  ask()
  return true
end

return quitting
