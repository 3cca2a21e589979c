-- Tower Square: the guard, the tea stall and the fountain, and the ending.
local cast = require("adventure.rules.cast")

local wren, guard, owl, tortoise = cast.wren, cast.guard, cast.owl, cast.tortoise

local HALT = { animate = "halt", on = "guard", wait = false }

local OPENING = {
  { give = "key" },
  { set = "begun" },
  { say = "It has been ten past eight for three days.", delay = 0.6 },
  wren("The clock has run down, and the sun won't set until it's told to."),
  wren("I have the key. All I need to do is walk in and wind it. How hard can that be?"),
}

local ENDING = {
  { show = "tortoise" },
  { animate = "flap", on = "owl", delay = 0.5 },
  owl("NIGHT! Oh, look at it! Just as I left it!"),
  { walk = { 556, 528 }, on = "tortoise" },
  tortoise("Good evening. Inspector of Clocks. I came as fast as I could."),
  HALT,
  guard("Nice try, sir. The Inspector has a HAT."),
  { walk = { 676, 548 } },
  { call = "face", on = "wren", with = { math.pi } },
  wren("I think this may be yours."),
  cast.reach,
  { set = "hatted", to = false },
  { set = "hat_returned" },
  { animate = "salute", on = "guard" },
  guard("Inspector! Twice in one evening!"),
  tortoise("Hm. The clock appears to be going. I shall put it down as my own work."),
  tortoise("That is a very fine moustache, young lady. Keep it up."),
  { set = "ended" },
  { sound = "sounds/win.wav" },
  { show = "ending" },
  cast.cheer,
}

local INTERVIEW = {
  guard("The hat. The moustache. It's all just like the poster!"),
  guard("One formality, sir. What do you make of our clock?"),
  {
    choose = {
      {
        text = "It's the loveliest clock in the world.",
        again = true,
        run = { HALT, guard("That's a bit... kind, for an Inspector. Are you feeling well, sir?") },
      },
      {
        text = "Well, it's right twice a day.",
        again = true,
        run = { guard("It's right ALL day, sir. That's the trouble. Try again.") },
      },
      {
        text = "Disgraceful. And your buttons want polishing.",
        run = {
          { animate = "salute" },
          guard("Oh, it IS you! Straight up the stairs, sir. Mind your hat."),
          { sound = "sounds/door.wav" },
          { set = "admitted" },
        },
      },
      { text = "I shall return when I am crosser." },
    },
  },
}

local REFUSAL = {
  HALT,
  guard("Halt! Nobody goes up but the Inspector of Clocks."),
  {
    choose = {
      {
        text = "But I have the key!",
        again = true,
        run = { guard("And I have orders. Mine are laminated.") },
      },
      {
        text = "When is the Inspector coming?",
        again = true,
        run = {
          guard("Quarter past eight, miss."),
          wren("But it won't BE quarter past until somebody winds the clock."),
          guard("Then he's not late, is he?"),
        },
      },
      {
        text = "How will you know him?",
        again = true,
        run = { guard("By the poster. Tall hat, big moustache, never a good word for anything.") },
      },
      { text = "I'll be back.", run = { guard("I'll be here.") } },
    },
  },
}

local GATE = { "guard", "door" }

return {
  { when = { on = "room", unless = "begun" }, run = OPENING },
  { when = { on = "room", flag = "night", unless = "ended" }, run = ENDING },
  { when = { on = "room" } },

  {
    when = { on = "owl", using = "penny" },
    run = {
      cast.reach,
      { take = "penny" },
      { animate = "flap" },
      owl("A customer! Is it night? No. Well, I'll pour with my eyes shut."),
      { give = "tea" },
    },
  },
  {
    when = { on = "owl", using = "daisy" },
    run = {
      cast.reach,
      { take = "daisy" },
      { set = "daisy_given" },
      owl("Can't sleep either, poor thing? It shall sit by the kettle with me."),
    },
  },
  {
    when = { on = GATE, using = "key" },
    run = { guard("Very nice, miss. I've one of my own, round the back.") },
  },
  {
    when = { on = "guard", using = { "penny", "tea", "sardines", "daisy" } },
    run = { HALT, guard("I can't be bribed, miss. I've no pockets. They're painted on.") },
  },
  {
    when = { on = "owl", using = true },
    run = { owl("Pennies, dear. Or flowers. Nothing else fits in the till.") },
  },
  cast.no_use,

  { when = { on = "to_quay" }, run = { { go = "adventure/quay", entrance = "from_square" } } },
  {
    when = { on = "door", flag = "admitted" },
    run = { { go = "adventure/tower", entrance = "from_square" } },
  },
  { when = { on = "guard", flag = "night" }, run = { guard("All's well, and all's dark.") } },
  {
    when = { on = "guard", flag = "admitted" },
    run = { { animate = "salute" }, guard("I've started on the buttons, sir.") },
  },
  { when = { on = "guard", flag = { "hatted", "whiskered" } }, run = INTERVIEW },
  {
    when = { on = "door", flag = { "hatted", "whiskered" } },
    run = { HALT, guard("A word with me first, sir, if you please.") },
  },
  {
    when = { on = GATE, flag = "hatted" },
    run = { HALT, guard("Good evening, Insp... no. No, there's a bald patch under your nose.") },
  },
  {
    when = { on = GATE, flag = "whiskered" },
    run = { HALT, guard("Right moustache. But the Inspector goes up a good deal further.") },
  },
  { when = { on = GATE }, run = REFUSAL },

  { when = { on = "owl", flag = "night" }, run = { owl("Open all night, dear. At last.") } },
  {
    when = { on = "owl" },
    run = {
      owl("Mm? I open at nightfall. I have been about to open since Tuesday."),
      {
        choose = {
          {
            text = "Could I have some tea?",
            again = true,
            when = { unless = "heron_warm", lacks = "tea" },
            run = { owl("One penny. People will keep throwing them in the fountain instead.") },
          },
          {
            text = "Seen anything odd lately?",
            again = true,
            run = { owl("A tall hat blew past, heading for the quay. Nobody under it.") },
          },
          { text = "Sleep well.", run = { owl("Don't tease.") } },
        },
      },
    },
  },
  {
    when = { on = "fountain", unless = "penny_taken" },
    run = {
      cast.reach,
      { give = "penny" },
      { set = "penny_taken" },
      wren("I expect they wished for bedtime. I'm only delivering it."),
    },
  },
  { when = { on = "fountain" }, run = { wren("Fresh out of wishes.") } },
  {
    when = { on = "planter", unless = "daisy_picked" },
    run = { cast.reach, { give = "daisy" }, { set = "daisy_picked" } },
  },
  { when = { on = "planter" }, run = { wren("I'll leave the others to yawn in peace.") } },
  {
    when = { on = "poster" },
    run = {
      wren('"THE INSPECTOR OF CLOCKS. Admit on sight. Do not attempt to cheer up."'),
      wren("It's mostly hat and moustache. Anybody could be under there."),
    },
  },
  {
    when = { on = "tortoise" },
    run = { tortoise("I set off on Monday, you know. One likes to be early.") },
  },
}
