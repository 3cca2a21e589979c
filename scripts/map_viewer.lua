-- Looks round a map that is run by itself. Drag to pan and turn the wheel to zoom. If the map has
-- spawned a player, the camera follows it; otherwise the movement keys pan too.
local rt = require("retrace")

local MapViewer = rt.behaviour({
  doc = "Pans and zooms over the tilemap on its object",
  properties = {
    speed = { default = 900, min = 0, doc = "Pixels of the view a second, with the keys" },
  },
  state = { grabbed = { type = "vec", optional = true }, has_player = false },
})

local ZOOM_STEP, LEAST_ZOOM, MOST_ZOOM = 1.25, 1 / 8, 16

function MapViewer:start()
  local player = rt.find("player") or rt.tagged("player")[1]
  self.has_player = player ~= nil
  if player then
    rt.camera.bounds = self.object:get("tilemap"):bounds()
    rt.camera.follow(player)
  end
end

---@param pointer retrace.Vec in the view
function MapViewer:zoom_about(pointer)
  local notches = rt.input.wheel().y
  if notches ~= 0 then
    local under = rt.camera.to_world(pointer)
    local zoom = rt.camera.zoom / ZOOM_STEP ^ notches
    rt.camera.zoom = math.min(math.max(zoom, LEAST_ZOOM), MOST_ZOOM)
    rt.camera.position = rt.camera.position + under - rt.camera.to_world(pointer)
  end
end

---@param dt number
function MapViewer:update(dt)
  local pointer = rt.input.view_pointer()
  self:zoom_about(pointer)
  if self.has_player then
    return
  end
  local keys =
    rt.vec(rt.input.axis("move_left", "move_right"), rt.input.axis("move_up", "move_down"))
  local motion = keys * self.speed * dt + (self.grabbed or pointer) - pointer
  self.grabbed = rt.input.down("mouse_left") and pointer or nil
  if motion:length() > 0 then
    rt.camera.position = rt.camera.position + motion / rt.camera.zoom
  end
end

return MapViewer
