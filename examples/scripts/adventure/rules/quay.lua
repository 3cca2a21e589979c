-- The quay: the heron, the cat on the hat, and the sweeping machine.
local cast = require("adventure.rules.cast")

local wren, heron, cat, sweeper = cast.wren, cast.heron, cast.cat, cast.sweeper

return {
  {
    when = { on = "heron", using = "tea" },
    run = {
      cast.reach,
      { take = "tea" },
      { set = "heron_warm" },
      { animate = "sip" },
      heron("Ahh. There's my other leg. I'd wondered where it had got to."),
      heron("Have the catch of the day. It's been a long day."),
      { give = "sardines" },
      wren("You caught them in the tin?"),
      heron("It's all in the wrist."),
    },
  },
  {
    when = { on = "heron", using = "boot" },
    run = {
      cast.reach,
      { take = "boot" },
      { set = "boot_returned" },
      heron("My boot! I only ever had the one. I only ever need the one."),
    },
  },
  {
    when = { on = { "cat", "hat" }, using = "sardines" },
    run = {
      cast.reach,
      { take = "sardines" },
      { set = "cat_fed" },
      { animate = "stretch", on = "cat" },
      cat("I was getting up anyway."),
      { sound = "sounds/land.wav" },
      { hide = "cat" },
      { show = "fed_cat" },
      { give = "oil", delay = 0.6 },
      wren("Six sardines in one second. He's left me the oil."),
    },
  },
  {
    when = { on = "lever", using = "oil" },
    run = {
      cast.reach,
      { take = "oil" },
      { animate = "rattle" },
      { sound = "sounds/turn.wav" },
      { set = "sweeper_off" },
      { disable = "oscillator", on = "sweeper" },
      { enable = "interactable", on = "broom" },
      sweeper("SHIFT. OVER. oh thank goodness."),
    },
  },
  {
    when = { on = { "cat", "fed_cat" }, using = true },
    run = { wren("He opened one eye, saw that it wasn't fish, and shut it again.") },
  },
  cast.no_use,

  { when = { on = "to_square" }, run = { { go = "adventure", entrance = "from_quay" } } },
  {
    when = { on = "heron", flag = "heron_warm" },
    run = { { animate = "sip" }, heron("If that lever's stuck, there's nothing like fish oil.") },
  },
  {
    when = { on = "heron" },
    run = {
      heron("F-f-fish bite best at dusk. I said I'd stop when it got d-dark."),
      {
        choose = {
          {
            text = "Caught anything?",
            again = true,
            run = { heron("Some s-sardines, a tall hat and a c-cold. The cat took the hat.") },
          },
          {
            text = "Could I have the sardines?",
            again = true,
            run = { heron("For something hot to d-drink, you could have the harbour.") },
          },
          { text = "Tight lines.", run = { heron("They're f-frozen.") } },
        },
      },
    },
  },
  {
    when = { on = { "cat", "hat" }, unless = "cat_fed" },
    run = {
      cast.reach,
      cat("No."),
      wren("That's the Admiral. He has never been known to move for anything but fish."),
    },
  },
  {
    when = { on = "hat" },
    run = {
      cast.reach,
      { give = "hat" },
      { hide = "hat" },
      wren("Still warm. If I click it twice in my pocket, I can put it on."),
    },
  },
  { when = { on = "fed_cat" }, run = { { say = "You may go.", by = "fed_cat" } } },
  { when = { on = "lever", flag = "sweeper_off" }, run = { wren("It has earned the rest.") } },
  {
    when = { on = "lever" },
    run = {
      cast.reach,
      { sound = "sounds/turn.wav", pitch = 0.5 },
      { animate = "rattle" },
      wren("The sweeper's off switch. Rusted solid. It wants oiling."),
    },
  },
  {
    when = { on = { "broom", "sweeper" }, flag = "sweeper_off", unless = "plucked" },
    run = {
      cast.reach,
      { give = "bristles" },
      { set = "plucked" },
      { disable = "interactable", on = "broom" },
      wren("Bushy, stiff and disapproving. That's a moustache if ever I saw one."),
    },
  },
  { when = { on = "sweeper", flag = "sweeper_off" }, run = { sweeper("zzz.") } },
  {
    when = { on = "sweeper" },
    run = {
      sweeper("SWEEP. UNTIL. DARK. SWEEP. UNTIL. DARK."),
      wren("What splendid bristles. If only it would hold still."),
    },
  },
  { when = { on = "boot" }, run = { cast.reach, { give = "boot" }, { hide = "boot" } } },
}
