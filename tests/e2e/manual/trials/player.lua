-- Trials of the samples about input, widgets, sound and translation.
local assert = require("luassert")
local play = require("retrace.testing")
local rt = require("retrace")
local try = require("tests.e2e.manual.try")
local widgets = require("retrace.testing.widgets")

local function write_english()
  try.write("assets/languages/en.json", try.sample("text", '"$name"'))
  try.scene()
end

return {
  {
    "input",
    "rt.input.rumble(",
    function(code)
      play.press("fire")
      play.press("move_left")
      play.step()
      assert.equal(-1, try.statements(code, {}, "run"))
    end,
  },
  {
    "input",
    "local Lobby",
    function(code)
      local lobby = try.behaviour(code)
      play.tap("pad2_a")
      play.step(2)
      assert.is_true(lobby.heroes[1]:alive())
      play.tap("pad2_back")
      play.step(2)
      assert.same({}, lobby.heroes)
    end,
  },
  {
    "input",
    "play.tilt(",
    function(code)
      try.statements(code)
      play.step()
      assert.equal("Z", rt.input.label("y"))
    end,
  },
  {
    "ui",
    "Options:ui",
    function(code)
      local name = try.script(code)
      play.load({ objects = { { name = "menu", components = { [name] = {} } } } })
      widgets.type("Name", "Ada")
      assert.equal("Ada", rt.find("menu"):get(name).name)
      widgets.click("Play")
      assert.equal("level", rt.scene())
    end,
  },
  {
    "ui",
    "widgets.slide(",
    function(code)
      local menu = try.sample("ui", "Options:ui")
      local name = try.script(
        (menu:gsub("if rt.ui.button", 'rt.ui.dropdown("Level", "easy", { "easy", "hard" }) %0'))
      )
      play.load({ objects = { { components = { [name] = {} } } } })
      try.statements(code, { assert = assert })
    end,
  },
  {
    "ui",
    '"base": "pixel"',
    function(code)
      try.write("assets/themes/mine.json", code)
      try.behaviour(
        'function Menu:ui() rt.ui.panel("A", {}, function() rt.ui.button("B") end) end '
      )
      rt.ui.set_theme("mine")
      play.step()
      try.frame()
      assert.equal("pixel", rt.ui.theme().font)
    end,
  },
  {
    "sound",
    "rt.audio.music(",
    function(code)
      try.statements(code)
      play.step(150)
      assert.near(0.6, rt.audio.status(rt.audio.current_music()).volume, 1e-6)
    end,
  },
  {
    "sound",
    "local Engine",
    function(code)
      local engine = try.behaviour(code, nil, { velocity = { 400, 0 } })
      play.step()
      assert.equal(2, rt.audio.status(engine.hum).pitch)
    end,
  },
  {
    "sound",
    "rt.audio.add_bus(",
    function(code)
      try.statements(code)
      assert.near(0.8, rt.audio.volume("voices"), 1e-6)
    end,
  },
  {
    "text",
    '"$name"',
    function()
      write_english()
      assert.equal("3 coins", rt.language.translate("coins", { count = 3 }))
    end,
  },
  {
    "text",
    "Title:ui",
    function(code)
      write_english()
      try.behaviour(code)
      widgets.click("English")
      widgets.click("Play")
      assert.equal("level", rt.scene())
    end,
  },
}
