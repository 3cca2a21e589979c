local rt, play = require("retrace"), require("retrace.testing")
local widgets = require("retrace.testing.widgets")

local function tap(...)
  for _, name in ipairs({ ... }) do
    play.tap(name)
    play.step(2)
  end
end

describe("the hub", function()
  before_each(function()
    play.load("hub")
    play.step()
  end)

  it("has a card for each demo, which names a real file, opens it, and has a way back", function()
    local cards = {}
    for at, object in ipairs(rt.having("hub/card")) do
      local card = object:get("hub/card")
      cards[at] = { title = card.title, scene = card.scene, file = card.file }
    end
    assert.equal(8, #cards)
    for _, card in ipairs(cards) do
      assert.is_true(rt.files.exists(card.file), card.file)
      widgets.click(card.title)
      assert.equal(card.scene, rt.scene())
      assert.not_equal("", rt.having("demo_frame")[1]:get("demo_frame").controls)
      widgets.click("Back")
      assert.equal("hub", rt.scene(), card.scene)
    end
  end)

  it("is worked with the keyboard or a gamepad, and remembers the last card", function()
    tap("right", "enter")
    assert.equal("homing", rt.scene())
    tap("escape", "pad_down", "pad_stick_right", "pad_up", "pad_a")
    assert.equal("recall", rt.scene())
  end)
end)
