local rt, play = require("retrace"), require("retrace.testing")
local studio = require("tests.spec.graphics.studio")

before_each(function()
  local row = ("r"):rep(5)
  studio.open({
    ["assets/odd.png"] = studio.png(row, row, row),
    ["assets/post.png"] = studio.png("g"),
  })
end)

after_each(studio.close)

-- Where the red begins, and the green, along the picture's middle row.
local function edges(picture)
  local found = {}
  for x = picture.width - 1, 0, -1 do
    found[picture:color(x, picture.height / 2)] = x
    found[picture:color(x, 2)] = x
  end
  return found["#ff0000"], found["#00ff00"]
end

-- A hero, with its picture on a child, who walks past a post.
local function load_walker(view)
  view.size = { 120, 16 }
  local child = { position = { 0.3, 0 }, components = { sprite = { image = "odd.png" } } }
  studio.load({
    { position = { 90.4, 2 }, scale = { 1, 6 }, components = { sprite = { image = "post.png" } } },
    { name = "hero", position = { 60.2, 8 }, children = { child } },
  }, view)
  return rt.find("hero")
end

describe("a followed sprite", function()
  for name, view in pairs({ nearest = { filter = "nearest" }, low = { low_resolution = true } }) do
    it("stands still on screen at a steady speed, between ticks too: " .. name, function()
      for _, speed in ipairs({ 30, 83, -7.3 }) do
        local hero = load_walker(view)
        hero.velocity = { speed, 0 }
        rt.camera.follow(hero)
        play.step(200)
        local first = studio.in_window(360, 48)
        for frame = 1, 12 do
          play.step()
          assert.equal((edges(first)), (edges(studio.in_window(360, 48, frame % 3 / 3))))
        end
      end
    end)
  end

  it("and the world each move one way only as it sets off", function()
    local hero = load_walker({ low_resolution = true })
    rt.camera.follow(hero, { smoothing = 4 })
    play.step(200)
    hero.velocity = { 37, 0 }
    local first_hero, first_post = edges(studio.shot())
    local last_hero, last_post = first_hero, first_post
    for _ = 1, 60 do
      play.step()
      local hero_x, post_x = edges(studio.shot())
      assert.is_true(hero_x >= last_hero and post_x <= last_post)
      last_hero, last_post = hero_x, post_x
    end
    assert.is_true(last_hero > first_hero + 5 and last_post < first_post - 20)
  end)

  it("does not stir a camera that is held by its dead zone", function()
    local hero = load_walker({ low_resolution = true })
    rt.camera.follow(hero, { dead_zone = 100 })
    rt.camera.x, hero.velocity = 60.4, rt.vec(23, 0)
    play.step()
    local _, post = edges(studio.shot())
    for _ = 1, 20 do
      play.step()
      assert.equal(post, (select(2, edges(studio.shot()))))
    end
  end)
end)

describe("a sprite that a script keeps the camera on", function()
  local function add_cameraman(hero, share, lead)
    local Cameraman = rt.behaviour({})
    function Cameraman.late_update()
      rt.camera.x = rt.camera.x + (hero.x + lead - rt.camera.x) * share
    end
    play.define("cameraman", Cameraman)
    rt.spawn({ components = { cameraman = {} } })
  end

  for name, way in pairs({ exactly = { 1, 0 }, ahead = { 1, 10.5 }, smoothly = { 0.1, 0 } }) do
    it("stands still on screen: " .. name, function()
      for _, speed in ipairs({ 30, 83, -7.3 }) do
        local hero = load_walker({ low_resolution = true })
        hero.velocity = { speed, 0 }
        add_cameraman(hero, unpack(way))
        play.step(200)
        local first = edges(studio.in_window(360, 48))
        for frame = 1, 12 do
          play.step()
          assert.equal(first, (edges(studio.in_window(360, 48, frame % 3 / 3))))
        end
      end
    end)
  end
end)

describe("low_resolution", function()
  local function load(view)
    local Dot = rt.behaviour({})
    function Dot.draw_ui()
      rt.draw.circle(48, 48, 9, "#0f0")
    end
    play.define("dot", Dot)
    view.low_resolution = true
    local turned = {
      position = { 20.3, 20 },
      angle = 0.5,
      scale = 4,
      components = { sprite = { image = "odd.png" }, dot = {} },
    }
    studio.load({ turned }, view)
  end

  -- How many pixels in this square of the view are not just the screenshot's, magnified.
  local function differences(from, to)
    local small, large, count = studio.shot(), studio.in_window(192, 192), 0
    for y = 3 * from, 3 * to - 1 do
      for x = 3 * from, 3 * to - 1 do
        local is_same = large:color(x, y) == small:color(math.floor(x / 3), math.floor(y / 3))
        count = count + (is_same and 0 or 1)
      end
    end
    return count
  end

  it("shows the view's own pixels, magnified", function()
    load({})
    assert.equal(0, differences(0, 64))
  end)

  it("can leave the interface sharp", function()
    load({ sharp_interface = true })
    assert.equal(0, differences(0, 36))
    assert.is_true(differences(36, 64) > 100)
  end)

  it("gives every pixel the same weight at a scale that is not whole", function()
    for x = 10, 13 do
      studio.load(
        { { position = { x, 10 }, components = { shape = { size = { 1, 1 } } } } },
        { low_resolution = true }
      )
      assert.near(2.5 * 2.5, (studio.ink(studio.in_window(160, 160))), 0.1)
    end
  end)
end)
