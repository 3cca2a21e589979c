-- Shows where bodies touch, and the joints between them.
local draw = require("retrace.features.display.draw_api")
local joint = require("retrace.features.physics.joint")
local native = require("retrace.base.native")
local simulation = require("retrace.features.physics.simulation")
local store = require("retrace.core.store")

local C = native.C

local CONTACT, SELECTED, JOINT = "#ff6b6b", "#ffd166", "#9d8cff"
local NORMAL_LENGTH = 14 -- on screen

---@param selected retrace.Object?
---@param pixel number
local function draw_contacts(selected, pixel)
  local left, top, right, bottom = draw.visible()
  local slot, reach = selected and selected.slot, NORMAL_LENGTH * pixel
  for index = 0, C.physics_contact_count(simulation.physics) - 1 do
    local contact = C.physics_contact(simulation.physics, index)
    local x, y, normal = contact.point.x, contact.point.y, contact.normal
    if x >= left and x <= right and y >= top and y <= bottom then
      local color = (contact.first.slot == slot or contact.second.slot == slot) and SELECTED
        or CONTACT
      local dx, dy = normal.x * reach, normal.y * reach
      draw.line(x - dx, y - dy, x + dx, y + dy, { color = color, width = 1.5 * pixel })
      draw.circle(x, y, 3 * pixel, color)
    end
  end
end

---@param component retrace.Component?
---@param pixel number
local function draw_joint(component, pixel)
  -- A project's own behaviour may have the name of a joint.
  local is_joint = component and getmetatable(component).definition.core
  if not (component and is_joint and component.enabled and component.tied_to) then
    return
  end
  local other = component.other
  if not other or other:alive() then
    local near = joint.to_world(component.object, component.anchor)
    local far = joint.to_world(other, component.tied_to)
    draw.line(near.x, near.y, far.x, far.y, { color = JOINT, width = 1.5 * pixel })
    draw.circle(near.x, near.y, 6 * pixel, { outline = JOINT, width = 2 * pixel })
    draw.circle(far.x, far.y, 3 * pixel, JOINT)
  end
end

return {
  label = "Contacts",
  doc = "Where bodies touch, and their joints",
  ---@param selected retrace.Object?
  ---@param pixel number
  draw = function(selected, pixel)
    draw_contacts(selected, pixel)
    for _, object in ipairs(store.all()) do
      for _, kind in pairs(joint.kinds) do
        draw_joint(store.components[object.slot][kind.name], pixel)
      end
    end
  end,
}
