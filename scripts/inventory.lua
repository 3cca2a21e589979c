-- The bar of what the player carries. Click an item to hold it, and then a thing to use it on.
--
-- Clicking the held item again, or another item, plays the `rules`: `on` is the item that was
-- clicked, and `using` the held one, if that is another.
local module_name = require("_stock.story.module_name")
local rt = require("retrace")
local rules = require("_stock.story.rules")
local story = require("_stock.story.memory")

local draw = rt.draw

local SLOT, GAP, MARGIN, ICON = 60, 6, 14, 48
local NOTICE_SECONDS = 2.5

---@class Inventory : retrace.Behaviour
---@field slots integer
local Inventory = rt.behaviour({
  properties = {
    slots = { type = "integer", default = 6, min = 1, max = 64, doc = "How many items fit" },
    catalog = {
      default = "",
      check = module_name,
      doc = "A module that gives each item a label, and an image or a draw function",
    },
    rules = {
      default = "",
      check = module_name,
      doc = "A module of rules for using items alone or on each other",
    },
    anchor = { default = rt.vec(1, 0), min = 0, max = 1, doc = "Its corner or edge of the view" },
    full_text = { default = "Your pockets are full.", doc = "Shown when nothing more will fit" },
  },
  state = {
    notice = { default = "", doc = "The message beside the bar" },
    notice_left = 0,
    newest = { default = "", doc = "The item that has just come in" },
  },
})

---@param item string
---@return {label: string?, image: string?, draw: function?}
function Inventory:entry(item)
  return self.catalog ~= "" and require(self.catalog)[item] or {}
end

---@param item string
---@return string
function Inventory:label(item)
  return self:entry(item).label or tostring(item)
end

---@param item string which has just been given
function Inventory:welcome(item)
  self.notice, self.notice_left, self.newest = self:label(item), NOTICE_SECONDS, item
  rt.audio.play("sounds/pickup.wav")
end

---Says that it is full.
function Inventory:refuse()
  self.notice, self.notice_left, self.newest = self.full_text, NOTICE_SECONDS, ""
  rt.audio.play("sounds/hurt.wav", { volume = 0.5 })
end

---@param slot integer
---@return number x
---@return number y
function Inventory:corner(slot)
  local view_width, view_height = rt.window.size()
  local width = self.slots * (SLOT + GAP) - GAP
  local left = MARGIN + (view_width - 2 * MARGIN - width) * self.anchor.x
  return left + (slot - 1) * (SLOT + GAP),
    MARGIN + (view_height - 2 * MARGIN - SLOT) * self.anchor.y
end

---@param item string
function Inventory:pick(item)
  local player, held = story.player(), story.put_away()
  if player and not player:takes_clicks() then
    return
  end
  rt.audio.play("sounds/click.wav")
  if not held then
    story.state.held = item
  elseif self.rules ~= "" then
    if player then
      player:stop()
    end
    local using = held ~= item and held or nil
    rules.play(self.rules, { walker = player and player.object, on = item, using = using })
  end
end

---@param item string
---@param x number
---@param y number
---@param scale number
function Inventory:draw_item(item, x, y, scale)
  local entry = self:entry(item)
  draw.push(x, y, 0, scale)
  if entry.draw then
    entry.draw()
  elseif entry.image then
    draw.image(entry.image, 0, 0, { scale = ICON / math.max(draw.image_size(entry.image)) })
  else
    draw.text(self:label(item), 0, 0, { size = 12, align = "center", valign = "middle" })
  end
  draw.pop()
end

---@param box table
---@param item string?
function Inventory:draw_slot(box, item)
  local is_held = item == story.state.held
  local is_refusing = self.notice_left > 0 and self.newest == ""
  local edge = "#3f5670"
  if is_held then
    edge = "#ffd166"
  elseif is_refusing then
    edge = "#ff6b6b"
  end
  local fill = item and box.hovered and "#2a3a4df0" or "#101820d8"
  draw.rect(box.x, box.y, SLOT, SLOT, { color = fill, outline = edge, width = 1.5, radius = 10 })
  if item then
    local bounce = item == self.newest and math.max(0, self.notice_left - 2) ^ 2 * 3 or 0
    self:draw_item(item, box.x + SLOT / 2, box.y + SLOT / 2, is_held and 0.7 or 1 + bounce)
  end
end

function Inventory:ui()
  for slot = 1, self.slots do
    local item, x, y = story.state.items[slot], self:corner(slot)
    local tooltip = item and self:label(item)
    local options = { x = x, y = y, width = SLOT, height = SLOT, tooltip = tooltip }
    local box = rt.ui.area(item and tostring(item) or "slot " .. slot, options)
    rt.ui.paint(box, function()
      self:draw_slot(box, item)
    end)
    if box.clicked and item then
      self:pick(item)
    end
  end

  local held, pointer = story.state.held, rt.input.view_pointer()
  if held ~= "" then
    rt.ui.paint({ x = pointer.x, y = pointer.y, width = SLOT, height = SLOT }, function()
      self:draw_item(held, pointer.x + 28, pointer.y + 30, 0.9)
    end)
  end
end

---@param dt number
function Inventory:update(dt)
  self.notice_left = math.max(0, self.notice_left - dt)
  -- A press that comes this far was on nothing that the item could be used on.
  if rt.input.pressed("mouse_right") or rt.input.pressed("mouse_left") then
    story.put_away()
  end
end

function Inventory:draw_ui()
  if self.notice_left == 0 then
    return
  end
  local style = { size = 16, font = "bold", align = "center", valign = "middle" }
  style.color = self.newest == "" and "#ff6b6b" or "#ffd166"
  local left, top = self:corner(1)
  local x = (left + self:corner(self.slots) + SLOT) / 2
  local y = self.anchor.y < 0.5 and top + SLOT + 24 or top - 24
  local width = draw.measure(self.notice, style) + 24
  draw.opacity(math.min(1, self.notice_left * 3))
  draw.rect(x - width / 2, y - 15, width, 30, { color = "#101820e0", radius = 9 })
  draw.text(self.notice, x, y, style)
end

return Inventory
