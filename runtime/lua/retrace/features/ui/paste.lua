-- Ctrl+V in a game's text field. A recording has no clipboard, so a paste arrives as typed text. A
-- tick has room for only so much of that, and the rest follows in the next ones.
local Edit = require("retrace.features.ui.kit.text_edit")
local Input = require("retrace.features.ui.kit.input")
local display = require("retrace.features.display.window")
local ffi = require("ffi")
local game = require("retrace.features.ui.game")
local input = require("retrace.core.input")
local native = require("retrace.base.native")

local C, pending = native.C, input.state.pending

local paste = {}

-- What has yet to be typed, and into which field.
---@type string, string?
local rest, field_id = "", nil

---@param text string
---@param most integer bytes
---@return string start that ends between code points
local function start_of(text, most)
  local size = most
  while size > math.max(most - 3, 0) and text:find("^[\128-\191]", size + 1) do
    size = size - 1
  end
  return text:sub(1, size)
end

---Starts a paste, if this is Ctrl+V while a field is being typed in.
---@param event any an `InputEvent`
function paste.notice(event)
  local edit, v = game.ui.edit, input.shortcut_key(pending, input.codes.v)
  if
    edit
    and event.kind == C.INPUT_PRESS
    and event.code == v
    and Input.holds_in(pending, "ctrl")
  then
    local text = display.clipboard():gsub("\r\n?", "\n")
    rest, field_id = start_of(edit.look and text or text:match("[^\n]*"), Edit.MAX_BYTES), edit.id
  end
end

---As much more of it as the next tick has room for. Leaving the field ends it.
---@return any event an `InputEvent`, or nil
function paste.next_event()
  if rest == "" or not (game.ui.edit and game.ui.edit.id == field_id) then
    rest = ""
    return nil
  end
  local piece = start_of(rest, C.INPUT_TEXT_SIZE - 1 - #ffi.string(pending.text))
  rest = rest:sub(#piece + 1)
  return piece ~= "" and input.event(C.INPUT_TEXT, { text = piece }) or nil
end

return paste
