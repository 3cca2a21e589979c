local placing = require("_stock.story.placing")
local player = require("tests.spec.adventure.player")
local rt, play = require("retrace"), require("retrace.testing")
local studio = require("tests.spec.graphics.studio")
local widgets = require("retrace.testing.widgets")

-- Every fourth pixel of a box.
local function pixels(picture, box)
  local colors = {}
  for y = math.ceil(box.top), box.bottom - 1, 4 do
    for x = math.ceil(box.left), math.min(box.right, picture.width) - 1, 4 do
      colors[#colors + 1] = picture:color(x, y)
    end
  end
  return colors
end

-- A smooth edge that moves a hair changes its pixels by a shade or two, which nobody sees.
local function differ(a, b)
  for at = 2, 6, 2 do
    if math.abs(tonumber(a:sub(at, at + 1), 16) - tonumber(b:sub(at, at + 1), 16)) > 12 then
      return true
    end
  end
  return false
end

local function share_changed(before, after)
  local changed = 0
  for index, color in ipairs(before) do
    changed = changed + (differ(color, after[index]) and 1 or 0)
  end
  return changed / #before
end

describe("the adventure's heroine", function()
  it("looks different from each of sixteen sides, and turns between them without a jump", function()
    local wren = { prefab = "adventure/wren", position = { 48, 130 } }
    studio.load({ wren }, { size = { 96, 144 } })
    play.step()
    local function seen_at(heading)
      rt.find("wren"):get("walker"):face(heading)
      return pixels(studio.shot(), { left = 0, top = 0, right = 96, bottom = 144 })
    end
    local views = {}
    for side = 1, 16 do
      local heading = side * math.pi / 8
      views[side] = seen_at(heading - 0.001)
      assert.is_true(share_changed(views[side], seen_at(heading + 0.001)) < 0.02, side)
      for other = 1, side - 1 do
        assert.is_true(share_changed(views[side], views[other]) > 0.02, side .. " and " .. other)
      end
    end
  end)
end)

describe("the adventure's words", function()
  local hover, dialogue, boxes

  before_each(function()
    play.load("adventure")
    player.listen()
    hover, dialogue = rt.find("room"):get("hover"), rt.find("room"):get("dialogue")
    local Measurer = rt.behaviour({})
    function Measurer.draw_ui()
      boxes = placing.things()
    end
    play.define("measurer", Measurer)
    rt.spawn({ components = { measurer = {} } })
  end)

  local function assert_covers_nothing(before, after)
    assert.is_true(
      share_changed(
        pixels(before, { left = 0, top = 0, right = 1280, bottom = 720 }),
        pixels(after, { left = 0, top = 0, right = 1280, bottom = 720 })
      ) > 0.005
    )
    for _, box in ipairs(boxes) do
      assert.is_true(share_changed(pixels(before, box), pixels(after, box)) < 0.08)
    end
  end

  it("name everything and cover none of it", function()
    play.press("tab")
    play.step()
    local labelled = studio.shot()
    hover.reveal = ""
    assert_covers_nothing(studio.shot(), labelled)
  end)

  it("name nothing while someone speaks", function()
    dialogue:say("It has been ten past eight for three days.", rt.find("wren"))
    play.press("tab")
    play.step()
    local held, view = studio.shot(), { left = 0, top = 0, right = 1280, bottom = 720 }
    hover.reveal = ""
    assert.same(pixels(studio.shot(), view), pixels(held, view))
  end)

  it("are chosen from below the feet of those who talk", function()
    dialogue:ask({ "One", "Two", "Three", "Four" })
    play.step(3)
    for _, name in ipairs({ "guard", "owl" }) do
      local feet = rt.find(name):get("interactable"):spot().y
      assert.is_true(widgets.find("One").y - rt.ui.theme().padding > feet, name)
    end
    assert.is_true(widgets.find("Three").y > widgets.find("Two").y)
  end)

  it("are spoken clear of what can be used", function()
    play.step()
    local silent = studio.shot()
    dialogue:say("It has been ten past eight for three days.", rt.find("wren"))
    assert_covers_nothing(silent, studio.shot())
  end)
end)
