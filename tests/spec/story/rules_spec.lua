local rt, play = require("retrace"), require("retrace.testing")
local story = require("story")
local widgets = require("retrace.testing.widgets")

describe("an interactable's rules", function()
  local walker, dialogue

  local function load(rules, overrides)
    package.loaded.door_rules = rules
    play.load({
      rewind = { seconds = 5 },
      objects = {
        {
          position = { 400, 300 },
          components = { shape = { size = { 800, 600 } }, walkable = {} },
        },
        { name = "hero", position = { 300, 300 }, components = { walker = { input_hold = 0 } } },
        {
          name = "door",
          position = { 340, 300 },
          components = {
            shape = { size = { 40, 40 } },
            interactable = { stand_at = { -40, 0 }, rules = "door_rules", label = "the 100% door" },
          },
        },
        { name = "ui", components = { dialogue = {}, inventory = { slots = 2 }, hover = {} } },
      },
    }, overrides)
    walker, dialogue = rt.find("hero"):get("walker"), rt.find("ui"):get("dialogue")
  end

  local function use_door()
    play.click(340, 300)
    play.step()
  end

  local function skip_line()
    for _ = 1, 2 do
      play.click(10, 10)
      play.step()
    end
  end

  local LOCK = {
    { when = { using = "key" }, run = { { set = "result", to = "unlocked" } } },
    { when = { has = "key", unless = "tired" }, run = { { set = "result", to = "hint" } } },
    { when = { flag = { "tired", "cross" } }, run = { { set = "result", to = "kick" } } },
    { run = { { set = "result", to = "locked" } } },
  }

  it("run the first that matches, with flags and items preset", function()
    for result, presets in pairs({
      locked = { ["shared.flags.tired"] = true, ["shared.story.items"] = { "key" } },
      hint = { ["shared.story.items"] = { "key" } },
      kick = { ["shared.flags.tired"] = true, ["shared.flags.cross"] = true },
    }) do
      load(LOCK, presets)
      use_door()
      assert.equal(result, story.flags.result)
    end
  end)

  it("take an item from the bar, and say so on hover", function()
    load(LOCK, { ["shared.story.items"] = { "key" } })
    widgets.click("key")
    play.point(340, 300)
    play.step(2)
    assert.equal("Use key on the 100% door", rt.find("ui"):get("hover").text)
    use_door()
    assert.same({ "unlocked", "" }, { story.flags.result, story.state.held })
  end)

  it("wait for each delay and line, and ignore clicks until the end", function()
    load({ { run = { { set = "a", delay = 0.5 }, { say = "Héllo" }, { set = "b" } } } })
    use_door()
    play.step(29)
    assert.is_false(story.flag("a"))
    play.step()
    assert.same({ true, "Héllo" }, { story.flag("a"), dialogue.text })
    assert.is_false(walker:takes_clicks())
    skip_line()
    assert.same({ true, true, "idle" }, { story.flag("b"), walker:takes_clicks(), walker.phase })
  end)

  it("stop at a full inventory, which says so", function()
    local take = { { run = { { give = "knob" }, { hide = "door" } } } }
    load(take, { ["shared.story.items"] = { "a", "b" } })
    use_door()
    assert.equal("Your pockets are full.", rt.find("ui"):get("inventory").notice)
    assert.is_true(rt.find("door").active)
    story.take("a")
    use_door()
    assert.same({ "b", "knob" }, story.state.items)
    assert.is_false(rt.find("door").active)
    play.step()
    assert.is_true(walker:takes_clicks())
  end)

  it("offer choices, again until one ends the talk", function()
    local choices = {
      {
        text = "Knock",
        again = true,
        when = { unless = "knocked" },
        run = { { set = "knocked" } },
      },
      { text = "Leave" },
    }
    load({ { run = { { choose = choices }, { set = "done" } } } })
    use_door()
    widgets.click("Knock")
    assert.same({ false, "Leave" }, dialogue.choices)
    widgets.click("Leave")
    assert.same({ true, true }, { story.flag("done"), walker:takes_clicks() })
  end)

  it("offer choices as far down the view as the dialogue says", function()
    load({})
    dialogue:ask({ "Stay" })
    play.step(2)
    local low = widgets.find("Stay").y
    dialogue.choices_at = 0.5
    play.step(2)
    assert.equal(low - 360, widgets.find("Stay").y)
  end)

  it("can be plain functions", function()
    local function run(sequence)
      rt.wait(0.5)
      story.flags.answer = sequence:react({ choose = { { text = "Yes" }, { text = "No" } } })
    end
    local function is_door(occasion)
      return occasion.target.name == "door"
    end
    load({ { when = is_door, run = run } })
    use_door()
    play.step(30)
    assert.is_false(walker:takes_clicks())
    widgets.click("No")
    play.step()
    assert.same({ 2, true }, { story.flags.answer, walker:takes_clicks() })
  end)

  it("never leave input locked after an error", function()
    local function fail()
      error("broken")
    end
    for message, step in pairs({
      ['door_rules.lua: rule 1, reaction 2: there is no object named "dor"'] = { hide = "dor" },
      broken = fail,
      ["rules_spec"] = { when = fail },
    }) do
      load({ { run = { { delay = 0.1 }, step } } })
      use_door()
      assert.error_matches(function()
        play.step(10)
      end, message, 1, true)
      play.step()
      assert.is_true(walker:takes_clicks())
    end
  end)

  it("never leave input locked when they are replaced in mid-sequence", function()
    load({
      { when = { flag = "no" } },
      { run = { { choose = { { text = "Go", run = { { say = "a" } } } } } } },
    })
    use_door()
    package.loaded.door_rules = {}
    widgets.click("Go")
    assert.is_true(walker:takes_clicks())
  end)

  it("rewind and save in mid-sequence", function()
    load({ { run = { { say = "One", seconds = 0.2 }, { give = "knob", delay = 0.2 } } } })
    use_door()
    local hash = play.hash()
    rt.save.write("talking")
    play.step(40)
    assert.is_true(story.has("knob"))
    rt.rewind.start()
    play.step(40)
    assert.equal(hash, play.hash())
    rt.rewind.stop()

    assert(rt.save.load("talking"))
    play.step(2)
    assert.is_false(rt.find("hero"):get("walker"):takes_clicks())
    play.step(40)
    assert.is_true(story.has("knob"))
  end)

  it("are checked when the scene starts", function()
    for message, rule in pairs({
      ['rule 1, reaction 1: unknown key "sai"; expected one of animate, call'] = {
        run = { { sai = "Hi" } },
      },
      ['rule 1, when: unknown key "flags"'] = { when = { flags = "a" } },
      ["give must be a string, not 3"] = { run = { { give = 3 } } },
      ["run must be a list"] = { run = { say = "Hi" } },
    }) do
      assert.error_matches(function()
        load({ rule })
      end, message, 1, true)
    end
  end)
end)
