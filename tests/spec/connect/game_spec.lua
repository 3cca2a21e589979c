local hands = require("tests.spec.connect.hands")
local play = require("retrace.testing")
local rt = require("retrace")
local stage_file = require("connect.stage_file")
local stages = require("connect.stage")
local widgets = require("retrace.testing.widgets")

local cell, slot = hands.cell, hands.slot

local function campaign()
  return rt.find("game"):get("connect/game")
end

local function android()
  return rt.find("android"):get("connect/android")
end

local function open(name)
  play.load("connect", { ["game.connect/game.stage"] = "assets/stages/" .. name .. ".json" })
  play.step(2)
end

local function piece_at(x, y)
  return (stages.piece_at(hands.game().stage, x, y))
end

local function follow_hint()
  local game = hands.game()
  hands.keys("h")
  while game.thinking do
    play.step()
  end
  local hint = game.hint
  if not hint.cell then
    return hands.click(cell(unpack(hint.from)), "mouse_right")
  end
  local target = cell(unpack(hint.cell))
  if not stages.same(hint.from, hint.cell) then
    hands.drag(hint.from and cell(unpack(hint.from)) or slot(hint.type), target)
  end
  for _ = 1, (stages.quarter_turns(hint) - stages.quarter_turns(piece_at(unpack(hint.cell)))) % 4 do
    hands.click(target)
  end
end

describe("Connect", function()
  before_each(function()
    rt.save.set("connect", nil)
  end)

  it("wakes the android once, when the piece is put down", function()
    open("01-first-light")
    hands.carry(slot("mirror"), cell(4, 0))
    assert.equal(3, #hands.board().runs)
    assert.is_false(android().awake)
    play.release("mouse_left")
    play.step(2)
    assert.is_true(android().awake)
    assert.equal(0, android():eyes())
    hands.click(cell(4, 0))
    hands.keys("z")
    play.step(120)
    assert.equal(1, android():eyes())
    assert.equal(1, android().wakings)
    assert.equal("/", piece_at(4, 0).slant)
  end)

  it("places, turns, moves and takes back pieces, and undoes each", function()
    open("02-detour")
    local game = hands.game()
    local opening = stages.copy(game.stage)
    hands.click(slot("mirror"))
    hands.click(cell(1, 1))
    assert.equal("/", piece_at(1, 1).slant)
    hands.click(cell(1, 1))
    assert.equal("\\", piece_at(1, 1).slant)
    hands.drag(cell(1, 1), cell(2, 1))
    assert.equal("\\", piece_at(2, 1).slant)
    assert.equal(2, game.stage.tray.mirror)
    hands.click(cell(2, 1), "mouse_right")
    assert.same(opening, game.stage)
    hands.keys("z")
    assert.equal("\\", piece_at(2, 1).slant)
    for _ = 1, 3 do
      widgets.click("Undo")
    end
    assert.same(opening, game.stage)
    assert.same({}, game.history)
  end)

  it("leaves locked pieces and taken cells alone", function()
    open("01-first-light")
    local opening = stages.copy(hands.game().stage)
    hands.click(cell(4, 2))
    hands.click(cell(4, 2), "mouse_right")
    hands.drag(cell(4, 2), cell(1, 1))
    hands.drag(slot("mirror"), cell(6, 2))
    assert.same(opening, hands.game().stage)
    assert.same(opening, hands.board().stage)
  end)

  it("is not won while a fuse is lit", function()
    open("08-fuses")
    hands.drag(slot("mirror"), cell(3, 1))
    hands.click(cell(3, 1))
    hands.drag(slot("mirror"), cell(7, 2))
    hands.click(cell(7, 2))
    assert.equal(1, hands.board().charge)
    assert.is_false(hands.game().won)
    hands.drag(slot("blocker"), cell(1, 3))
    assert.is_true(hands.game().won)
  end)

  it("can be played from the first stage to the last by its hints", function()
    play.load("connect")
    play.step(2)
    local paths = stage_file.list()
    for _, path in ipairs(paths) do
      assert.equal(path, campaign().path)
      for _ = 1, 8 do
        if not hands.game().won then
          follow_hint()
        end
      end
      assert.is_true(android().awake, path)
      widgets.click("Next stage")
    end
    assert.equal(#paths, android().wakings)
  end)

  it("remembers what was solved, and starts at the first stage that was not", function()
    play.load("connect")
    play.step(2)
    hands.drag(slot("mirror"), cell(3, 2))
    play.load("connect")
    assert.equal("Tutorial: Turn", campaign().title)
    widgets.click("Stages")
    widgets.click("9. There and elsewhere")
    assert.equal("assets/stages/09-portals.json", campaign().path)
  end)

  it("comes to the same state when its input is played again", function()
    open("02-detour")
    follow_hint()
    follow_hint()
    hands.keys("z")
    local hash = play.hash()
    assert.is_true(rt.retrace())
    assert.equal(hash, play.hash())
  end)

  it("grows nothing when the stage is changed a thousand times", function()
    open("15-daybreak")
    local paths = { "assets/stages/01-first-light.json", "assets/stages/15-daybreak.json" }
    local function change(times)
      for turn = 1, times do
        campaign():open(paths[2 - turn % 2])
        play.step()
      end
      require("retrace.app.keyframes").clear() -- like compiled code, they have a budget of their own
      jit.flush()
      collectgarbage()
      collectgarbage()
      return rt.count(), require("retrace.core.store").world.slot_count, collectgarbage("count")
    end
    local objects, slots, kilobytes = change(10)
    local objects_after, slots_after, kilobytes_after = change(1000)
    assert.same({ objects, slots }, { objects_after, slots_after })
    assert.is_true(kilobytes_after < kilobytes + 200)
  end)
end)
