-- Directs one floor: makes it, wakes its rooms, chooses the music, and sees the party out.
local Terrain = require("delve.terrain")
local biomes = require("delve.biomes")
local controls = require("delve.controls")
local effects = require("delve.effects")
local generator = require("delve.generator")
local populate = require("delve.populate")
local rt = require("retrace")
local run = require("delve.run")
local space = require("delve.space")

local VICTORY_SECONDS = 1.6

---@class delve.Floor : retrace.Behaviour
---@field phase "building"|"playing"|"dying"|"leaving"|"won"
---@field rooms delve.Room[]
---@field age number
---@field seconds_left number
local Floor = rt.behaviour({
  order = -1,
  state = {
    phase = "building",
    rooms = {},
    age = { default = 0, doc = "Seconds since it was ready" },
    seconds_left = { default = 0, doc = "Until the ending. A death can still be rewound" },
  },
})

Floor.LAST_CHANCE_SECONDS = 3

---@return delve.Floor
function Floor.find()
  return assert(rt.find("floor")):get("delve/floor")
end

---Takes a little over two seconds, behind the floor's name, so that no tick is long.
function Floor:build()
  rt.wait()
  local grid, rooms = generator.plan(run.kit.depth)
  rt.wait()
  Terrain.find():build(grid)
  for number, room in ipairs(rooms) do
    populate(grid, room, number)
    rt.wait()
  end
  local entry = Terrain.place(generator.middle(rooms[1]))
  assert(rt.find("party")):send("arrive", entry)
  self.rooms, self.phase = rooms, "playing"
end

function Floor:start()
  rt.ui.set_theme("delve")
  assert(rt.find("lighting")):get("lighting").ambient = biomes.current().ambient
  self:run(function()
    self:build()
  end)
end

---@param number integer
---@return delve.Enemy[]
local function guards_of(number)
  local guards = {}
  for _, object in ipairs(rt.tagged("enemy")) do
    local enemy = object:get("delve/enemy")
    guards[#guards + 1] = enemy.room == number and enemy or nil
  end
  return guards
end

---@param object retrace.Object
---@return delve.Room? # nil in a corridor
function Floor:room_of(object)
  local column, row = Terrain.cell(object)
  for _, room in ipairs(self.rooms) do
    local x, y = column - room.column, row - room.row
    if x >= 0 and x < room.columns and y >= 0 and y < room.rows then
      return room
    end
  end
  return nil
end

---@param room delve.Room
function Floor:clear(room)
  room.status = "cleared"
  local hero = rt.tagged("hero")[1]
  for bullet in space.around("bullet", hero, 200) do
    bullet:send("turn")
  end
  rt.audio.play("sounds/checkpoint.wav", { volume = 0.5 })
  if room.kind == "exit" then
    local stairs = assert(rt.find("stairs"))
    stairs:get("sprite").frame, stairs:get("light").enabled = 1, true
    effects.burst("ice", stairs.position, 40)
    effects.announce("The way down is open")
  elseif math.random() < 0.5 then
    effects.drop("heart", space.spot(hero), 1)
  end
end

---@return string music
function Floor:watch_rooms()
  local music, has_a_hero = "explore", {}
  for _, hero in ipairs(rt.tagged("hero")) do
    has_a_hero[self:room_of(hero) or "corridor"] = true
  end
  for number, room in ipairs(self.rooms) do
    if has_a_hero[room] then
      -- With a margin, so that the chart shows the ways out.
      Terrain.find():reveal(room.column - 3, room.row - 3, room.columns + 6, room.rows + 6)
      if room.status == "asleep" then
        room.status = "awake"
        for _, enemy in ipairs(guards_of(number)) do
          enemy:wake()
        end
      end
    end
    if room.status == "awake" and not guards_of(number)[1] then
      self:clear(room)
    elseif room.status == "awake" and music ~= "warden" then
      music = room.kind == "exit" and "warden" or "fight"
    end
  end
  return music
end

---Naming the piece that is already on changes nothing.
---@param name string
local function play_music(name)
  local file = ("sounds/delve/%s.ogg"):format(name)
  rt.audio.music(file, { fade = name == "explore" and 2.5 or 0.8, volume = 0.7 })
end

---@return boolean
function Floor:has_a_fight()
  for _, room in ipairs(self.rooms) do
    if room.status == "awake" then
      return true
    end
  end
  return false
end

---The Warden's guards and bullets end with it, in slow motion.
function Floor:win()
  self.phase, self.seconds_left, run.kit.floors = "won", VICTORY_SECONDS, run.kit.depth
  for _, object in ipairs(rt.tagged("enemy")) do
    object:destroy()
  end
  for _, bullet in ipairs(rt.tagged("bullet")) do
    bullet:send("turn")
  end
  rt.audio.music(nil, { fade = 0.3 })
  rt.camera.shake(7, VICTORY_SECONDS)
  rt.set_speed(0.5)
  self:every(0.07, "sparkle")
end

function Floor:sparkle() -- luacheck: ignore self
  local at = rt.camera.position + rt.vec(math.random(-110, 110), math.random(-60, 60))
  effects.burst(generator.pick({ "ice", "sparks", "blood" }), at, 30)
  effects.sound("slay", 0.6 + math.random())
end

function Floor:watch_stairs()
  local stairs = assert(rt.find("stairs"))
  if stairs:get("light").enabled and space.nearest("hero", stairs, 8) then
    self.phase, run.kit.floors = "leaving", run.kit.depth
    rt.audio.play("sounds/door.wav")
    run.rest()
  end
end

---@param dt number
function Floor:update(dt)
  controls.watch()
  if self.phase == "playing" then
    self.age, run.kit.seconds = self.age + dt, run.kit.seconds + dt
    if run.kit.hearts == 0 then
      self.phase, self.seconds_left = "dying", Floor.LAST_CHANCE_SECONDS
    elseif run.is_last_floor() and not rt.find("warden") then
      self:win()
    else
      play_music(self:watch_rooms())
      self:watch_stairs()
    end
  elseif self.phase == "dying" or self.phase == "won" then
    self.age, self.seconds_left = self.age + dt, self.seconds_left - dt
    if self.seconds_left <= 0 then
      rt.load_scene("delve/ending")
    end
  end
end

return Floor
