local Terrain = require("delve.terrain")
local generator = require("delve.generator")
local pilot = require("tests.spec.delve.pilot")
local play = require("retrace.testing")
local relics = require("delve.relics")
local rt = require("retrace")
local run = require("delve.run")
local space = require("delve.space")
local widgets = require("retrace.testing.widgets")

local kit = run.kit

local function tap(button, ticks)
  play.tap(button)
  play.step(ticks or 2)
end

local function hold(button, ticks)
  play.press(button)
  play.step(ticks)
  play.release(button)
  play.step()
end

local function begin(seed)
  play.load("delve", nil, seed)
  play.step(30)
  widgets.click("New descent")
  pilot.wait_for_the_floor()
  return rt.find("hero_1")
end

-- The entry room has a ledge to the north-west of its middle, and a pit to the north-east.
local function put(object, columns, rows)
  local column, row = generator.middle(pilot.floor().rooms[1])
  object:teleport(Terrain.place(column + columns, row + rows) + rt.vec(0, 0, object.z))
  play.step(2)
  return object
end

local function spawn(kind, columns, rows, figures)
  local components = { ["delve/enemy"] = figures }
  local object = rt.spawn({ prefab = "delve/" .. kind, components = components })
  return put(object, columns, rows):get("delve/enemy")
end

describe("Delve", function()
  it("has its first floor won by input alone", function()
    begin(1)
    pilot.play_the_floor()
    assert.equal("leaving", pilot.floor().phase)
    assert.same({}, rt.tagged("enemy"))
    pilot.shop()
    assert.equal(2, kit.depth)
    assert.is_true(#kit.relics > 0 and kit.gems < kit.found)
  end)

  it("sells each relic once, to those who can pay", function()
    play.load("delve/camp", { ["shared.delve.floors"] = 1 })
    local ware = rt.find("camp"):get("delve/camp").wares[1]
    kit.gems = relics.price(ware) - 1
    widgets.click(ware)
    assert.same({}, kit.relics)
    kit.gems = 100
    widgets.click(ware)
    widgets.click(ware)
    widgets.click("soup") -- which nobody needs
    assert.same({ { ware }, 100 - relics.price(ware) }, { kit.relics, kit.gems })
    assert.equal(7, #relics.choose(99))
  end)

  it("is saved as the window closes at the camp, with the same wares", function()
    finally(function()
      rt.save.delete("delve")
    end)
    play.load("delve/camp", { ["shared.delve.floors"] = 1, ["shared.delve.gems"] = 99 })
    local wares = { unpack(rt.find("camp"):get("delve/camp").wares) }
    widgets.click(wares[2])
    rt.find("camp"):send("on_quit")
    play.load("delve", nil, 7)
    widgets.click("Continue")
    assert.same({ wares, { wares[2] } }, { rt.find("camp"):get("delve/camp").wares, kit.relics })
  end)

  it("ends at dawn when the Warden falls, keeps the score, and goes on deeper", function()
    finally(function()
      rt.save.set("delve_score", nil)
    end)
    play.load("delve/floor", { ["shared.delve.depth"] = 4 })
    pilot.wait_for_the_floor()
    local warden = rt.find("warden"):get("delve/enemy")
    warden:hurt(warden.health * 0.6, rt.vec.zero)
    assert.is_true(warden:is_raging())
    warden:hurt(warden.health, rt.vec.zero)
    pilot.wait_for_the_scene("delve/ending")
    assert.is_true(rt.find("dawn").active)
    assert.same({ 4, 1, run.score() }, { kit.floors, kit.slain, run.best() })
    play.step(200)
    widgets.click("Delve deeper")
    pilot.shop()
    local enemy = rt.tagged("enemy")[1]:get("delve/enemy")
    enemy:hurt(1, rt.vec.zero)
    assert.same({ 5, 0.5 }, { kit.depth, enemy.wounds })
  end)

  it("is opened from the hub, and leads back there", function()
    play.load("hub")
    play.step()
    widgets.click("Delve")
    assert.equal("delve", rt.scene())
    play.step()
    tap("escape")
    assert.equal("hub", rt.scene())
  end)

  it("joins every room to the entry, with no need to dig or hop", function()
    for seed = 1, 60 do
      math.randomseed(seed)
      local grid, rooms = generator.plan(seed % 3 + 1)
      local function flood(column, row)
        if grid:get(column, row):find("[.:]") then
          grid:set(column, row, "~")
          for _, step in ipairs({ { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }) do
            flood(column + step[1], row + step[2])
          end
        end
      end
      flood(generator.middle(rooms[1]))
      for _, room in ipairs(rooms) do
        assert.equal("~", grid:get(room.column, room.row), "seed " .. seed)
      end
    end
  end)

  describe("in play", function()
    local hero
    before_each(function()
      hero = begin(2)
    end)

    it("cuts twice as deep with a blade that is Recalled, and hands it back", function()
      local slime = spawn("slime", 3, 0, { speed = 0, attacks = {} })
      tap("j", 60)
      assert.equal(1, slime.wounds)
      tap("k", 60)
      assert.equal(3, slime.wounds)
      assert.equal(0, hero:get("delve/hero").thrown)
    end)

    it("turns bullets on whoever fired them", function()
      local cultist = spawn("cultist", 4, 0, { speed = 0, attacks = { "dart" } })
      cultist:wake()
      for _ = 1, 300 do
        play.step(space.nearest("bullet", hero, 25) and 0 or 1)
      end
      tap("k", 30)
      assert.same({ 1, 5 }, { cultist.wounds, kit.hearts })
    end)

    it("has a beetle that rushes, and an ooze that splits", function()
      spawn("beetle", 4, 0, { speed = 0 }):wake()
      play.step(180)
      assert.is_true(kit.hearts < 5)
      local before = #rt.tagged("enemy")
      spawn("ooze", -3, 0):hurt(99, rt.vec.zero)
      play.step()
      assert.equal(before + 2, #rt.tagged("enemy"))
    end)

    it("throws two blades with the prism, and lands hard with the anvil", function()
      relics.take("prism")
      relics.take("anvil")
      local slime = spawn("slime", 1, 0, { speed = 0, attacks = {} })
      tap("space", 40)
      assert.equal(2, slime.wounds)
      tap("j")
      assert.equal(2, #rt.tagged("blade"))
    end)

    it("has an enemy find its way round a pit", function()
      put(hero, 3, 0)
      local slime = spawn("slime", 4, -3, { attacks = {} })
      slime:wake()
      play.step(240)
      assert.is_true(kit.hearts < 5)
    end)

    it("has ledges to hop on to, and pits that cost a heart", function()
      put(hero, -3, 0)
      hold("w", 30)
      assert.near(1, hero.z, 0.1)
      play.tap("space")
      hold("w", 12)
      play.step(30)
      assert.near(7, hero.z, 0.1)
      put(hero, 4, 0)
      hold("w", 18)
      play.step(60)
      assert.equal(4, kit.hearts)
      assert.near(1, hero.z, 0.1)
    end)

    it("gives the player time to let go after a fall", function()
      put(hero, 4, 0)
      hold("w", 70)
      play.step(120)
      assert.equal(4, kit.hearts)
    end)

    it("repeats a lesson until it is followed, and a rewind does not take that back", function()
      local hud, shown = rt.find("hud"):get("delve/hud"), {}
      hold("a", 10)
      tap("j", 60)
      hold("left_shift", 40)
      for _ = 1, 60 do
        play.step(60)
        shown[#shown + 1] = shown[#shown] ~= hud.lesson and hud.lesson or nil
      end
      assert.matches("recall hop dig pause recall hop dig pause", table.concat(shown, " "))
    end)

    it("has rock that is dug away, and that a rewind puts back", function()
      put(hero, 4, 1)
      hold("s", 15)
      local x, y = hero.x, hero.y + 12
      assert.is_true(Terrain.find():is_rock(x, y))
      hold("e", 20)
      assert.same({}, rt.physics.at_point({ x, y }, { groups = { "rock" } }))
      hold("left_shift", 14)
      assert.equal(1, #rt.physics.at_point({ x, y }, { groups = { "rock" } }))
    end)

    it("never rewinds into the making of the floor", function()
      hold("left_shift", 120)
      assert.equal("playing", pilot.floor().phase)
      assert.is_true(hero:alive())
    end)

    it("lets a death be rewound, and otherwise ends the descent", function()
      kit.hearts = 1
      put(hero, 4, 0)
      hold("w", 18)
      play.step(30)
      assert.equal("dying", pilot.floor().phase)
      hold("left_shift", 24)
      assert.same({ "playing", 1 }, { pilot.floor().phase, kit.hearts })
      hold("w", 18)
      pilot.wait_for_the_scene("delve/ending")
      assert.is_false(rt.find("dawn").active)
      play.step(200)
      widgets.click("Delve again")
      play.step(50)
      assert.same({ "building", 5 }, { pilot.floor().phase, kit.hearts })
    end)

    it("lets a second gamepad join, steer its own hero, and leave", function()
      play.plug(1)
      tap("pad2_a", 40)
      local second, x = rt.find("hero_2"), hero.x
      hold("pad2_left", 20)
      assert.is_true(second.x < x - 15)
      assert.near(x, hero.x, 0.01)
      play.unplug(2)
      play.step(2)
      assert.is_nil(rt.find("hero_2"))
    end)

    it("is saved in the middle of a fight, and goes on from there", function()
      spawn("golem", 3, 0):wake()
      for _ = 1, 300 do
        play.step(rt.tagged("bullet")[1] and 0 or 1)
      end
      tap("j", 5)
      tap("escape")
      widgets.click("Save")
      local function facts()
        local rows = table.concat(Terrain.find().grid.rows)
        return { rt.find("hero_1").x, #rt.tagged("enemy"), #rt.tagged("bullet"), rows }
      end
      local before = facts()
      widgets.click("Save and leave")
      play.step(30)
      widgets.click("New descent")
      play.step()
      widgets.click("Keep it")
      play.step()
      widgets.click("Continue")
      assert.same(before, facts())
      play.step(40)
      assert.is_true(#rt.tagged("bullet") > before[3]) -- the golem's pattern carries on
      tap("k", 60)
      assert.equal(0, rt.find("hero_1"):get("delve/hero").thrown)
      rt.save.delete("delve")
    end)

    it("has its controls rebound and its language changed from the pause menu", function()
      finally(function()
        rt.language.set("en")
        rt.input.bind("dig", { "e", "l", "pad_y" })
        rt.options.save()
      end)
      tap("escape")
      widgets.click("Options")
      widgets.click("Controls")
      play.point(160, 100)
      play.scroll(20)
      play.step(30)
      widgets.click("E, L")
      play.step()
      tap("q")
      widgets.click("Language")
      widgets.click("日本語")
      tap("escape")
      assert.equal("再開", widgets.find("Resume").label)
      tap("escape")
      tap("q")
      assert.is_true(hero:get("delve/hero").waits.dig > 0)
    end)
  end)
end)
