local rt, play = require("retrace"), require("retrace.testing")
local player = require("tests.spec.adventure.player")
local story = require("story")
local widgets = require("retrace.testing.widgets")

describe("the adventure", function()
  it("can be finished by clicks alone, and uses every reaction on the way", function()
    local unused = {}
    for name, reaction in pairs(require("story.reactions")) do
      local start = reaction.start
      unused[name], reaction.start =
        true, function(...)
          unused[name] = nil
          return start(...)
        end
    end
    play.load("adventure")
    player.first_half()
    player.second_half()
    assert.is_true(story.flag("ended"))
    assert.same({}, unused)

    play.step(90)
    widgets.click("Play again")
    play.step(30)
    assert.same({ begun = true }, story.flags)
    assert.same({ "key" }, story.state.items)
  end)

  it("keeps out anyone in less than the whole disguise", function()
    for _, half in ipairs({ "hatted", "whiskered" }) do
      play.load("adventure", { ["shared.flags.begun"] = true, ["shared.flags." .. half] = true })
      player.click("guard")
      player.click("door")
      assert.same({ "adventure", false }, { rt.scene(), story.flag("admitted") })
    end
  end)

  it("starts in any room, and finds it later as it was left", function()
    play.load("adventure/quay", { ["shared.story.items"] = { "oil", "sardines" } })
    player.use("sardines", "cat")
    player.use("oil", "lever")
    player.click("to_square")
    assert.equal(rt.find("from_quay").position, rt.find("wren").position)
    player.click("to_quay")
    assert.same({ false, true }, { rt.find("cat").active, rt.find("fed_cat").active })
    assert.is_false(rt.find("sweeper"):get("oscillator").enabled)
  end)

  it("fades between rooms", function()
    play.load("adventure/quay")
    player.listen()
    play.step(30)
    local room, darkest = rt.find("room"):get("room"), 0
    assert.equal(0, room.darkness)
    story.go("adventure/tower", "from_square")
    while rt.scene() == "adventure/quay" do
      assert.is_true(room.darkness >= darkest)
      darkest = room.darkness
      play.step()
    end
    assert.is_true(darkest > 0.9)
    assert.equal(1, rt.find("room"):get("room").darkness)
  end)

  it("lets full pockets be emptied by kindness", function()
    local items = { "key", "oil", "daisy", "boot" }
    play.load("adventure/quay", { ["shared.story.items"] = items, ["shared.flags.cat_fed"] = true })
    player.click("hat")
    assert.is_false(story.has("hat"))
    player.use("boot", "heron")
    player.click("hat")
    assert.is_true(story.has("hat"))
  end)

  it("has an answer for a click on anything", function()
    local farewells = { guard = "I'll be back.", door = "I'll be back." }
    farewells.owl, farewells.heron = "Sleep well.", "Tight lines."
    for _, room in ipairs({ "adventure", "adventure/quay", "adventure/tower" }) do
      play.load(room)
      local names = {}
      for _, object in ipairs(rt.having("interactable")) do
        names[#names + 1] = object.active and object:get("interactable").enabled and object.name
          or nil
      end
      for _, name in ipairs(names) do
        play.load(room, {
          ["shared.flags.begun"] = true,
          ["shared.flags.tower_seen"] = true,
          ["wren.walker.speed"] = 2000,
        })
        player.heard = {}
        player.click(name, farewells[name])
        local has_answered = next(player.heard) or story.state.items[1] or rt.scene() ~= room
        assert(has_answered, name .. " did nothing")
      end
    end
  end)

  it("has no floor that cannot be reached", function()
    for _, room in ipairs({ "adventure", "adventure/quay", "adventure/tower" }) do
      play.load(room)
      local wren = rt.find("wren")
      local radius = wren:get("walker").radius
      for x = 0, 1280, 20 do
        for y = 440, 700, 20 do
          local spot = rt.nav.nearest({ x, y }, radius)
          assert(rt.nav.path(wren.position, spot, radius), room .. " at " .. spot)
        end
      end
    end
  end)

  it("stands up to a hail of clicks", function()
    local items = { "key", "oil", "sardines", "penny" }
    for seed, room in ipairs({ "adventure", "adventure/quay", "adventure/tower" }) do
      play.load(room, { ["shared.story.items"] = items, ["wren.walker.speed"] = 2000 }, seed)
      for click = 1, os.getenv("RETRACE_LONG") and 3000 or 100 do
        local is_on_bar = click % 7 == 0
        play.click(
          math.random(is_on_bar and 1010 or 0, 1280),
          is_on_bar and 40 or math.random(340, 660)
        )
        play.step(math.random(12))
        local wren = rt.find("wren").position
        assert.is_true(rt.nav.nearest(wren):distance(wren) < 40) -- the sweeper may roll over her
      end
    end
  end)

  it("offers the save before a damaged one", function()
    play.load("adventure/quay")
    widgets.click("Save")
    player.click("boot")
    widgets.click("Save")
    rt.files.write(require("retrace.project.project").data_folder() .. "/saves/adventure.json", "{")
    widgets.click("Load")
    widgets.click("Load the save before it")
    assert.same({ false, true }, { story.has("boot"), rt.find("boot").active })
  end)
end)
