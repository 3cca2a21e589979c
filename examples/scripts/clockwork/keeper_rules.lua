-- What the keeper says.

local function keeper(text)
  return { say = text, by = "keeper" }
end

return {
  { when = { has = "key" }, run = { keeper("Up you go. And mind the beams.") } },
  {
    when = { has = "oil" },
    run = {
      keeper("My oil! On the knuckles, if you would."),
      { take = "oil" },
      { set = "keeper_oiled" },
      { sound = "sounds/startup.wav" },
      keeper("Ahh. Forty years I have been holding that."),
      { give = "key" },
      { sound = "sounds/pickup.wav" },
    },
  },
  {
    run = {
      keeper("Nobody goes up to the clock without the key."),
      {
        choose = {
          {
            text = "May I have it, then?",
            run = {
              keeper("Gladly. But my hand has rusted shut on it."),
              keeper("My oil can is on that shelf, past the beam. Naturally."),
            },
          },
          {
            text = "Why did the clock stop?",
            run = { keeper("It runs on light, and its mirror fell. It has been dusk ever since.") },
            again = true,
          },
          {
            text = "Look behind you!",
            run = { keeper("My neck rusted in the second year.") },
            again = true,
          },
        },
      },
    },
  },
}
