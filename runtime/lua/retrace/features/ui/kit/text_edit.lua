-- One line of UTF-8 being edited. Places are counts of the bytes before them.

local MAX_BYTES = 4096

---@class UiEdit
---@field id string The widget
---@field text string
---@field original string
---@field caret integer
---@field anchor integer The other end of the selection
---@field scroll number Pixels hidden on the left
---@field finishing? boolean It is to be accepted in this pass
---@field refused? boolean
---@field caret_box? UiBox Where an input method should put its window
local Edit = {}
Edit.__index = Edit

---Starts with everything selected.
---@param id string
---@param text string
---@return UiEdit
function Edit.new(id, text)
  local edit = { id = id, text = text, original = text, caret = #text, anchor = 0, scroll = 0 }
  return setmetatable(edit, Edit)
end

-- Continuation bytes, and the combining accents U+0300 to U+037F, belong to what is before them.
local function inside_character(text, place)
  local byte = text:byte(place + 1)
  return place > 0
    and byte ~= nil
    and (byte >= 0x80 and byte < 0xC0 or byte == 0xCC or byte == 0xCD)
end

---The place one character to the left (-1) or right (1).
---@param text string
---@param place integer
---@param direction integer
---@return integer
function Edit.step(text, place, direction)
  repeat
    place = place + direction
  until not inside_character(text, place)
  return math.max(0, math.min(#text, place))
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
  self.caret = place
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

---Replaces the selection. What would take the line past 4,096 bytes is left out.
---@param text string
function Edit:insert(text)
  local from, to = self:range()
  text = text:gsub("\r?\n$", ""):gsub("%c", " ")
  local room = math.max(0, MAX_BYTES - (#self.text - (to - from)))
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

---Applies this pass's keys and typed text.
---@param input UiInput
---@param clipboard UiClipboard
function Edit:handle(input, clipboard)
  local ctrl, shift = input:holds("ctrl"), input:holds("shift")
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
