-- Makes a scene one room of an adventure. It puts back what the story has changed here, stands the
-- player at the entrance, fades in and out, and plays its `rules` on entry, with `on` as its name.
local module_name = require("_stock.story.module_name")
local rt = require("retrace")
local rules = require("_stock.story.rules")
local story = require("_stock.story.memory")

---@class Room : retrace.Behaviour
local Room = rt.behaviour({
  order = -20,
  properties = {
    fade = { default = 0.35, min = 0, doc = "Seconds to fade in or out" },
    color = { default = "#101820", doc = "What it fades through" },
    rules = {
      default = "",
      check = module_name,
      doc = "A module of rules, played when the player comes in",
    },
    music = { type = "asset", doc = "Plays on from room to room" },
  },
  state = {
    entered = false,
    darkness = { default = 1, doc = "From 0 to 1" },
    destination = { default = "", doc = "The scene that it is fading out to" },
  },
})

local function put_back_changes()
  local memory = story.room()
  for name, is_shown in pairs(memory.shown) do
    local object = rt.find(name)
    if object then
      story.show(object, is_shown)
    end
  end
  for name, switches in pairs(memory.enabled) do
    local object = rt.find(name)
    for component, is_enabled in pairs(switches) do
      if object and object:get(component) then
        story.enable(object, component, is_enabled)
      end
    end
  end
end

local function come_in()
  local name, player = story.state.entrance, story.player()
  story.state.entrance = ""
  if name == "" or not player then
    return
  end
  local entrance = rt.find(name)
  if not entrance then
    error(('the room "%s" has no object named "%s" to enter at'):format(rt.scene(), name), 0)
  end
  player.object.world_position = entrance.world_position
  player:face(entrance.world_angle)
end

function Room:start()
  story.put_away()
  put_back_changes()
  come_in()
  if self.music then
    rt.audio.music(self.music, { volume = 0.4, fade = 1 })
  end
end

---Fades out, and then changes scene.
---@param scene string
function Room:leave(scene)
  self.destination = scene
end

function Room:on_load()
  self.darkness = 1
end

---@param dt number
function Room:update(dt)
  local is_leaving, change = self.destination ~= "", dt / math.max(self.fade, dt)
  self.darkness = math.max(0, math.min(1, self.darkness + (is_leaving and change or -change)))
  if is_leaving and self.darkness == 1 then
    local scene = self.destination
    self.destination = "" -- first, so that a misspelt name does not leave the room dark
    rt.load_scene(scene)
  elseif not self.entered then
    self.entered = true
    local player = story.player()
    if self.rules ~= "" then
      local object = self.object
      rules.play(
        self.rules,
        { walker = player and player.object, target = object, on = object.name }
      )
    end
  end
end

function Room:draw_ui()
  if self.darkness > 0 then
    local width, height = rt.window.size()
    rt.draw.rect(0, 0, width, height, { color = self.color, opacity = self.darkness })
  end
end

return Room
