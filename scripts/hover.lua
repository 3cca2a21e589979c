-- Names the `interactable` under the pointer, and marks where the player's walker is heading.
local rt = require("retrace")
local story = require("_stock.story.memory")

local draw = rt.draw

---@class Hover : retrace.Behaviour
local Hover = rt.behaviour({
  properties = {
    color = { default = "#ffd166", doc = "Of the name and the marks" },
    use_text = { default = "Use {item} on {thing}", doc = "Shown while an item is held" },
    reveal = { default = "tab", doc = "While this is down, every interactable is named" },
  },
  state = {
    thing = { type = "object", doc = "What is under the pointer" },
    text = { default = "", doc = "What is shown for it" },
  },
})

---@param object retrace.Object
---@return string? label nil if it cannot be used
local function label_of(object)
  local interactable = object.active and object:get("interactable")
  if interactable and interactable.enabled then
    if interactable.label ~= "" then
      return interactable.label
    end
    return object.name or ""
  end
  return nil
end

function Hover:late_update()
  self.thing, self.text = nil, ""
  local player = story.player()
  if rt.ui.hovered() or not (player and player:takes_clicks()) then
    return
  end
  for _, object in ipairs(rt.objects_at(rt.input.pointer())) do
    local label, held = label_of(object), story.state.held
    if label then
      local bar = story.find("inventory")
      local names = { item = bar and bar:label(held) or held, thing = label }
      self.thing, self.text = object, held == "" and label or (self.use_text:gsub("{(%a+)}", names))
      return
    end
  end
end

function Hover:draw()
  local player = story.player()
  local spot = player and player.path[#player.path]
  if spot then
    local radius = 13 + math.sin(draw.time() * 9) * 2
    draw.ellipse(spot.x, spot.y, radius, radius * 0.45, { outline = self.color, width = 2 })
  end
end

---@param text string
---@param at retrace.Vec in the view
function Hover:draw_label(text, at)
  local style = { size = 16, font = "bold", color = self.color, valign = "middle" }
  local width = draw.measure(text, style) + 20
  local x = math.floor(math.max(8, math.min(at.x - width / 2, rt.window.size() - width - 8)))
  local y = math.floor(math.max(22, at.y))
  draw.rect(x, y - 14, width, 28, { color = "#101820e0", radius = 9 })
  draw.text(text, x + 10, y, style)
end

function Hover:draw_ui()
  if self.reveal ~= "" and rt.input.down(self.reveal) then
    for _, object in ipairs(rt.having("interactable")) do
      local label = label_of(object)
      if label and label ~= "" then
        local x, y = draw.pose(object)
        self:draw_label(label, rt.camera.to_view(rt.vec(x, y - 20)))
      end
    end
  elseif self.text ~= "" then
    local pointer = rt.input.view_pointer()
    draw.glow(pointer.x, pointer.y, 34, { color = self.color, opacity = 0.35 })
    self:draw_label(self.text, pointer - rt.vec(0, 30))
  end
end

return Hover
