local files = require("retrace.base.files")
local project = require("retrace.project.project")
local rt, play = require("retrace"), require("retrace.testing")
local widgets = require("retrace.testing.widgets")

local function tap(...)
  for _, button in ipairs({ ... }) do
    play.tap(button)
    play.step(2)
  end
end

local function open(width, height)
  local menu = { name = "menu", components = { options_menu = {} } }
  play.load({ view = { size = { width, height } }, objects = { menu } })
  play.step()
  tap("escape")
end

for _, size in ipairs({ { 320, 180 }, { 1280, 720 } }) do
  describe(("the options menu at %d x %d"):format(unpack(size)), function()
    before_each(function()
      files.remove_tree(project.data_folder() .. "/options")
      open(unpack(size))
    end)

    it("fits the view on every page", function()
      for _, page in ipairs({ "Sound", "Window", "Controls" }) do
        widgets.click(page)
        play.step(2)
        for _, label in ipairs({ page, "Back" }) do
          local box = widgets.find(label)
          assert.is_true(box.x >= 0 and box.x + box.width <= size[1], label)
          assert.is_true(box.y >= 0 and box.y + box.height <= size[2], label)
        end
      end
    end)

    it("pauses, and keeps a volume and a key for the next game", function()
      assert.is_true(rt.paused())
      widgets.slide("Music", 0.5)
      widgets.click("Controls")
      widgets.click("Space, Up")
      play.step()
      local picture = os.tmpname()
      play.screenshot(picture) -- paints the prompt
      os.remove(picture)
      tap("mouse_right", "escape")
      assert.is_false(rt.paused())
      open(unpack(size))
      assert.near(0.5, rt.audio.volume("music"), 0.051)
      assert.same({ "mouse_right", "pad_a" }, rt.input.bindings("jump"))
      widgets.click("Controls")
      widgets.click("Reset controls")
      assert.equal("space", rt.input.bindings("jump")[1])
    end)

    it("can be worked by gamepad alone, and takes a button from another action", function()
      tap("pad1_right", "pad1_right", "pad1_a", "pad1_down", "pad1_a", "pad1_left")
      assert.same({ "pad_left", "space", "up", "w" }, rt.input.bindings("jump"))
      assert.same({ "pad_stick_left", "left", "a" }, rt.input.bindings("move_left"))
      tap("pad1_a")
      play.step(5 * 60)
      tap("pad1_a", "pad1_b")
      assert.equal("pad_b", rt.input.bindings("jump")[1])
      assert.is_true(rt.paused())
      tap("pad1_b")
      assert.is_false(rt.paused())
    end)
  end)
end

describe("rebinding", function()
  local rebinding = require("_stock.options.rebinding")

  it("keeps an action's stick, and loses nothing when its own button is chosen", function()
    play.load({ objects = {} })
    local function choose(button)
      rebinding.assign(rt.input, "move_up", button, { "move_up" })
      play.step()
      return (rebinding.split(rt.input, "move_up", "pad"))
    end
    assert.same({ "pad_up", "pad_stick_up" }, choose("pad_up"))
    assert.same({ "pad_y", "pad_stick_up" }, choose("pad_y"))
    assert.same({ "pad_aim_up", "pad_y" }, choose("pad_aim_up"))
  end)
end)

describe("a damaged options file", function()
  it("is passed over, and kept", function()
    local folder = project.data_folder() .. "/options"
    files.remove_tree(folder)
    local text = '{"format": 1, "bindings": {"jump": [7]}, "volumes": {}, "window": {}}'
    files.write(folder .. "/player.json", text)
    open(320, 180)
    assert.equal("space", rt.input.bindings("jump")[1])
    tap("escape")
    assert.equal(text, files.read(folder .. "/player.damaged-1.json"))
    files.remove_tree(folder)
  end)
end)

describe("a save with the options menu open", function()
  it("does not go on waiting for a new button", function()
    play.load("platforms")
    local bindings = rt.input.bindings("jump")
    local menu = rt.spawn({ name = "menu", components = { options_menu = {} } })
    menu:send("open")
    menu:send("listen", "jump", "keyboard")
    assert(rt.save.write("open"))
    assert(rt.save.load("open"))
    play.step(3)
    tap("x")
    assert.same(bindings, rt.input.bindings("jump"))
  end)

  it("loads paused, until the menu is closed", function()
    play.load("platforms")
    rt.spawn({ components = { options_menu = { opens_on = { "o" } } } })
    play.step()
    tap("o")
    assert(rt.save.write("open"))
    assert(rt.save.load("open"))
    play.step(3)
    assert.is_true(rt.paused())
    widgets.click("back")
    assert.is_false(rt.paused())
  end)
end)
