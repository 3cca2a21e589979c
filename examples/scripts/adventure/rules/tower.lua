-- The top of the tower.
local cast = require("adventure.rules.cast")
local rt = require("retrace")

local wren = cast.wren

---A sequence can be a plain coroutine, with loops and waits.
---@param sequence Sequence
local function strike_nine(sequence)
  for _ = 1, 9 do
    sequence:react({ sound = "sounds/checkpoint.wav", pitch = 0.4, volume = 0.7 })
    rt.wait(0.55)
  end
end

return {
  {
    when = { on = "room", unless = "tower_seen" },
    run = {
      { set = "tower_seen" },
      { say = "Two hundred and twelve steps. No wonder he's always cross.", delay = 0.5 },
    },
  },
  { when = { on = "room" } },
  {
    when = { on = "winder", using = "key" },
    run = {
      cast.reach,
      { take = "key" },
      { set = "key_in" },
      { sound = "sounds/rewind.wav" },
      { animate = "wind" },
      { say = "...Please?", delay = 0.7 },
      { sound = "sounds/startup.wav" },
      { call = "set_going", on = "clockwork" },
      strike_nine,
      { set = "night" },
      cast.cheer,
      wren("Goodnight, sun. Sorry to have kept you."),
      { walk = { 300, 600 } },
      { go = "adventure", entrance = "from_tower" },
    },
  },
  cast.no_use,
  { when = { on = "stairs" }, run = { { go = "adventure", entrance = "from_tower" } } },
  {
    when = { on = "winder", flag = "night" },
    run = { wren("That should see us through the week.") },
  },
  { run = { wren("A square hole, about the size of the key in my pocket.") } },
}
