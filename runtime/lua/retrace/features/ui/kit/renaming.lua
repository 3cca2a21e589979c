-- A widget is known by its label, which may change: "Music: on", a countdown, another language.
--
-- A widget that is new, and stands where one of its kind stood in the pass before, is taken for that
-- one. If the old one has not turned up by the end of the pass, the new one keeps what it had.

---@class Ui
---@field kind? string|function What the next widgets are. Without it, none is taken for another
local Ui = require("retrace.features.ui.kit.context")

-- A panel's kind is its body, which is a new closure in each pass.
local function is_same_kind(a, b)
  if type(a) ~= "function" or type(b) ~= "function" then
    return a == b
  end
  local first, second = debug.getinfo(a, "S"), debug.getinfo(b, "S")
  return first.source == second.source and first.linedefined == second.linedefined
end

---@private
---@return string scope as it was called in the pass before
function Ui:former_scope()
  local owner, row = self.scope:match("^(.*)(/%d+)$")
  local renamed = self.by_id[self.scope] or self.by_id[owner]
  if not (renamed and renamed.was) then
    return self.scope
  end
  return renamed.was.id .. (renamed.id == owner and row or "")
end

---The item of the pass before that the next one would replace, if its own id is new.
---@param given_id? string
---@return UiItem?
function Ui:predecessor(given_id)
  local place = #(self.places[self.layer] or {}) + 1
  local before = self.kind and (self.last_places[self.layer] or {})[place]
  local fits = before
    and not self.by_id[before.id]
    and before.given_id == given_id
    and is_same_kind(before.kind, self.kind)
    and before.scope == self:former_scope()
  return fits and before or nil
end

---Whether the id names the item, or named it in the pass before.
---@param item UiItem
---@param id? string
---@return boolean
function Ui.is(item, id)
  return id == item.id or (item.was ~= nil and id == item.was.id)
end

local function menu_size(items, menu)
  local count = 0
  for _, item in ipairs(items) do
    count = count + (item.menu == menu and 1 or 0)
  end
  return count
end

---A menu with other widgets is another page, whose focus starts at the top.
---@private
---@param item UiItem
function Ui:is_same_page(item)
  local above = self.places[item.layer][item.place - 1]
  local follows_the_same = above and above.menu == item.menu and self.last_by_id[above.id]
  return follows_the_same
    or menu_size(self.items, item.menu) == menu_size(self.last_items, item.was.menu)
end

---@private
---@param item UiItem
function Ui:take_over(item)
  local old, new = item.was.id, item.id
  self.memories[new], self.memories[old] = self.memories[new] or self.memories[old], nil
  if self.focus == old and self:is_same_page(item) then
    self.focus = new
  end
  self.active = self.active == old and new or self.active
  self.popup_id = self.popup_id == old and new or self.popup_id
  if self.edit and self.edit.id == old then
    self.edit.id = new
  end
end

function Ui:finish_renaming()
  for _, item in ipairs(self.items) do
    if item.was and not self.by_id[item.was.id] then
      self:take_over(item)
    end
    item.was = nil -- or each pass would keep all those before it alive
  end
end
