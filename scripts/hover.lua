-- Names the `interactable` under the pointer, and marks where the player's walker is heading.
local placing = require("_stock.story.placing")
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

---Draws a label over a thing, or as near as it can without covering any of the boxes, and adds its
---own box to them.
---@param text string
---@param thing retrace.Object
---@param avoided story.Box[]
function Hover:draw_label(text, thing, avoided)
  local style = { size = 16, font = "bold", color = self.color, valign = "middle" }
  local size, named = rt.vec(draw.measure(text, style) + 20, 28), placing.box_of(thing)
  local box = placing.near(size, rt.vec((named.left + named.right) / 2, named.top - 6), avoided)
  draw.rect(box.left, box.top, size.x, size.y, { color = "#101820e0", radius = 9 })
  draw.text(text, box.left + 10, box.top + 14, style)
  table.insert(avoided, box)
end

function Hover:draw_ui()
  local dialogue = story.find("dialogue")
  if dialogue and dialogue:is_open() then
    return -- nothing can be used until the talk is over, and a label could cover it
  elseif self.reveal ~= "" and rt.input.down(self.reveal) then
    local avoided = placing.things()
    for _, object in ipairs(rt.having("interactable")) do
      local label = label_of(object)
      if label and label ~= "" then
        self:draw_label(label, object, avoided)
      end
    end
  elseif self.text ~= "" and self.thing and self.thing:alive() then
    local pointer = rt.input.view_pointer()
    draw.glow(pointer.x, pointer.y, 34, { color = self.color, opacity = 0.35 })
    self:draw_label(self.text, self.thing, { placing.box_of(self.thing) })
  end
end

return Hover
