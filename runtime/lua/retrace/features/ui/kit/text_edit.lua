-- UTF-8 being edited. Places are counts of the bytes before them.
local draw = require("retrace.features.display.draw_api")
local native = require("retrace.base.native")

native.include("text/graphemes.h")

---@class UiEdit
---@field id string The widget
---@field text string
---@field original string
---@field caret integer
---@field anchor integer The other end of the selection
---@field scroll number Pixels hidden on the left, or with several lines above
---@field look? retrace.TextStyle How it is set, if it has several lines
---@field column? number The x that up and down keep to
---@field finishing? boolean It is to be accepted in this pass
---@field refused? boolean
---@field caret_box? UiBox Where an input method should put its window
local Edit = {}
Edit.__index = Edit

Edit.MAX_BYTES = 4096

---Starts with everything selected.
---@param id string
---@param text string
---@return UiEdit
function Edit.new(id, text)
  local edit = { id = id, text = text, original = text, caret = #text, anchor = 0, scroll = 0 }
  return setmetatable(edit, Edit)
end

---The place one character, as a reader sees them, to the left (-1) or right (1).
---@param text string
---@param place integer
---@param direction integer
---@return integer
function Edit.step(text, place, direction)
  local find = direction < 0 and native.C.grapheme_before or native.C.grapheme_after
  return tonumber(find(text, #text, place)) --[[@as integer]]
end

local function word_step(text, place, direction)
  if direction > 0 then
    return select(2, text:find("^[^%w_\128-\255]*[%w_\128-\255]*", place + 1)) or place
  end
  local passed = text:sub(1, place):reverse():match("^[^%w_\128-\255]*[%w_\128-\255]*")
  return place - #passed
end

---@return integer from
---@return integer to
function Edit:range()
  return math.min(self.caret, self.anchor), math.max(self.caret, self.anchor)
end

---@return string
function Edit:selection()
  local from, to = self:range()
  return self.text:sub(from + 1, to)
end

---@param place integer
---@param extend? boolean Keeps the selection's other end
function Edit:move_to(place, extend)
  self.caret, self.column = place, nil
  self.anchor = extend and self.anchor or place
end

---@param direction integer
---@param by_word boolean
---@param extend boolean
function Edit:move(direction, by_word, extend)
  local from, to = self:range()
  if from ~= to and not extend and not by_word then
    self:move_to(direction < 0 and from or to)
  else
    self:move_to((by_word and word_step or Edit.step)(self.text, self.caret, direction), extend)
  end
end

function Edit:select_all()
  self.anchor, self.caret = 0, #self.text
end

---Replaces the selection. What would take the text past 4,096 bytes is left out.
---@param text string
function Edit:insert(text)
  local from, to = self:range()
  if self.look then
    text = text:gsub("\r\n?", "\n"):gsub("[%z\1-\9\11-\31\127]", " ")
  else
    text = text:gsub("\r?\n$", ""):gsub("%c", " ")
  end
  local room = math.max(0, Edit.MAX_BYTES - (#self.text - (to - from)))
  if #text > room then
    text = text:sub(1, Edit.step(text, room + 1, -1))
  end
  self.text = self.text:sub(1, from) .. text .. self.text:sub(to + 1)
  self.refused = nil
  self:move_to(from + #text)
end

---@param direction integer
---@param by_word boolean
function Edit:erase(direction, by_word)
  if self.caret == self.anchor then
    self:move(direction, by_word, true)
  end
  self:insert("")
end

---Moves by lines as they are shown, to the place nearest an x.
---@param lines integer
---@param x? number the caret's own by default
---@param extend boolean
function Edit:move_by_lines(lines, x, extend)
  local caret_x, top = draw.caret(self.text, self.caret, self.look)
  local line_height = select(2, draw.measure("", self.look))
  local column, y = x or self.column or caret_x, top + (lines + 0.5) * line_height
  local place = draw.offset_at(self.text, column, y, self.look)
  -- The end of a line that was broken with no space is the start of the next.
  if select(2, draw.caret(self.text, place, self.look)) > y and y > 0 then
    place = Edit.step(self.text, place, -1)
  end
  self:move_to(place, extend)
  self.column = not x and column or nil
end

---The keys that text of several lines adds. With Ctrl, they are as for one line.
---@param input UiInput
function Edit:handle_lines(input)
  local shift = input:holds("shift")
  if input:take("up", true) then
    self:move_by_lines(-1, nil, shift)
  elseif input:take("down", true) then
    self:move_by_lines(1, nil, shift)
  elseif input:holds("ctrl") then
    return
  elseif input:take("home") then
    self:move_by_lines(0, 0, shift)
  elseif input:take("end") then
    self:move_by_lines(0, self.look.wrap, shift)
  elseif input:take_any({ "enter", "keypad_enter" }, true) then
    self:insert(input.text .. "\n")
    input.text = ""
  end
end

---Applies this pass's keys and typed text.
---@param input UiInput
---@param clipboard UiClipboard
function Edit:handle(input, clipboard)
  local ctrl, shift = input:holds("ctrl"), input:holds("shift")
  if self.look then
    self:handle_lines(input)
  end
  if input:take_chord("ctrl+a") then
    self:select_all()
  elseif input:take_chord("ctrl+c") then
    clipboard.set(self:selection())
  elseif input:take_chord("ctrl+x") then
    clipboard.set(self:selection())
    self:insert("")
  elseif input:take_chord("ctrl+v") then
    local pasted = clipboard.get()
    if pasted ~= "" then
      self:insert(pasted)
    end
  elseif input:take("home") then
    self:move_to(0, shift)
  elseif input:take("end") then
    self:move_to(#self.text, shift)
  elseif input:take("left", true) then
    self:move(-1, ctrl, shift)
  elseif input:take("right", true) then
    self:move(1, ctrl, shift)
  elseif input:take("backspace", true) then
    self:erase(-1, ctrl)
  elseif input:take("delete", true) then
    self:erase(1, ctrl)
  end
  if input.text ~= "" then
    self:insert(input.text)
    input.text = ""
  end
end

return Edit
