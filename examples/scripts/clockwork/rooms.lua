-- Clockwork's rooms in order. Each has a gentle hint, and then a plain one.
local rooms = {}

---@type {scene: string, title: string, hints: string[]}[]
rooms.list = {
  {
    scene = "clockwork/cellar",
    title = "The cellar",
    hints = { "The crate remembers where it fell from.", "Stand on the crate, then recall it." },
  },
  {
    scene = "clockwork/bridge",
    title = "The bridge",
    hints = {
      "One crate can hang while you recall another.",
      "As soon as you land on a crate, recall the next. If yours falls, ride it and recall it again.",
    },
  },
  {
    scene = "clockwork/mirror",
    title = "The fallen mirror",
    hints = {
      "The gate was open while the mirror hung in the beam.",
      "Wait at the gate and recall the mirror. It works from any distance.",
    },
  },
  {
    scene = "clockwork/gallery",
    title = "The gallery",
    hints = {
      "The dashed line shows where a shot would go. Light all three eyes.",
      "Pull just before the line reaches an eye. A recalled mirror slides at half speed.",
    },
  },
  {
    scene = "clockwork/sentry",
    title = "The sentry",
    hints = {
      "The drone flies straight at you, whatever is in between.",
      "Wake it, then climb the steps and put the beam between you.",
    },
  },
  {
    scene = "clockwork/nest",
    title = "The nest",
    hints = {
      "You cannot lure it back into its nest. But it has been there before.",
      "Pull the lever, then recall the drone and let it fly home backwards.",
    },
  },
  {
    scene = "clockwork/relay",
    title = "The relay",
    hints = {
      "One mirror has further to go than the other, and hangs for longer.",
      "Wait at the gate. Recall the left mirror, and the right one as soon as the left hangs.",
    },
  },
  {
    scene = "clockwork/keeper",
    title = "The keeper",
    hints = {
      "Ask the keeper what he needs. A crate casts a shadow.",
      "Recall the crate, and fetch the oil from under it while it hangs.",
    },
  },
  {
    scene = "clockwork/clock",
    title = "The great clock",
    hints = {
      "The shot needs both mirrors, and one of them is on the floor.",
      "Ride up to the lever. Recall the mirror, and fire as the sliding one passes over it.",
    },
  },
}

---@param scene string?
---@return integer? number
function rooms.number_of(scene)
  for number, room in ipairs(rooms.list) do
    if room.scene == scene then
      return number
    end
  end
end

return rooms
