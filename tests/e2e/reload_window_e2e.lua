-- A real window, kept small because Mesa draws it on the processor.
local Picture = require("tests.e2e.support.picture")
local counter = require("tests.e2e.support.counter")
local e2e = require("tests.e2e.support.harness")
local ffi = require("ffi")
local fonts = require("retrace.features.display.fonts")
local native = require("retrace.base.native")

local function open(objects, files)
  files["assets/scenes/main.json"] = ([[{
    "view": { "size": [320, 180], "background": "#000080" }, "objects": [%s]
  }]]):format(objects)
  local project, screen = counter.project(files), e2e.screen(320, 180)
  return project, screen
end

local function start(project, screen, env)
  local game = project:start({ "run", screen = screen, env = env })
  screen:wait_for_color(319, 179, "#000080")
  return game
end

local function is_white(red, green)
  return red > 200 and green > 200
end

describe("a game in a window", function()
  after_each(e2e.cleanup)

  it("takes keys and clicks, and shows an error until it is mended", function()
    local project, screen =
      open('{ "position": [60, 140], "components": { "shape": { "radius": 20 }, "ball": {} } }', {
        ["scripts/ball.lua"] = [[
          local rt = require("retrace")
          local Ball = rt.behaviour({})
          function Ball:update()
            if rt.input.pressed("jump") then self.object.x = self.object.x + 100 end
          end
          function Ball:on_click() self.object:get("shape").color = "#00ff00" end
          return Ball
        ]],
      })
    local game = start(project, screen)
    screen:focus(game)
    screen:wait_for_color(60, 140, "#ffffff")
    screen:key("space") -- down and up at once, within one tick
    screen:wait_for_color(160, 140, "#ffffff")
    screen:click(160, 140)
    screen:wait_for_color(160, 140, "#00ff00")

    local function shows_banner(picture)
      return picture:color(160, 8) ~= "#000080"
    end
    local function shows_no_banner(picture)
      return not shows_banner(picture)
    end
    local good = project:read("scripts/ball.lua")
    for _, mistake in ipairs({ "if if", "error('no') if" }) do
      project:edit("scripts/ball.lua", "if", mistake)
      game:wait_for("scripts/ball.lua:4:")
      screen:wait_until("the error is shown", shows_banner)
      project:save("scripts/ball.lua", good)
      screen:wait_until("the error is gone", shows_no_banner)
    end
    screen:key("space")
    screen:wait_for_color(260, 140, "#00ff00")
    assert.equal(0, game:stop().status)
  end)

  it("reloads images and fonts, and keeps the old ones when they are cut short", function()
    local function font_bytes(name)
      return e2e.read(ffi.string(native.C.font_file(fonts.get(name), ("a"):byte())))
    end
    local project, screen = open(
      [[{ "position": [40, 140], "components": { "sprite": { "image": "tile.png" } } },
        { "position": [180, 140], "components": { "text": { "text": "iiii", "size": 40, "font": "own.ttf" } } }]],
      { ["assets/own.ttf"] = font_bytes("sans") }
    )
    Picture.write_plain(project:path("assets/tile.png"), 40, 40, 255, 0, 0)
    local game = start(project, screen)
    screen:wait_for_color(40, 140, "#ff0000")
    local thin = screen:picture():count(is_white)

    Picture.write_plain(project:path("assets/tile.png"), 60, 60, 0, 255, 0)
    screen:wait_for_color(65, 140, "#00ff00")
    project:save("assets/own.ttf", font_bytes("bold"))
    screen:wait_until("the text is bold", function(picture)
      return picture:count(is_white) > 1.5 * thin
    end)

    for _, file in ipairs({ "assets/tile.png", "assets/own.ttf" }) do
      local bytes = project:read(file)
      project:write(file, bytes:sub(1, #bytes / 2))
      game:wait_until("it reports " .. file, function()
        return game:stderr():find("retrace: %a+: [^\n]*" .. file)
      end)
    end
    project:edit("assets/scenes/main.json", "#000080", "#000040")
    screen:wait_for_color(319, 179, "#000040")
    assert.equal("#00ff00", screen:picture():color(65, 140))
    assert.is_true(screen:picture():count(is_white) > 1.5 * thin)
  end)
end)

describe("a game's sound", function()
  after_each(e2e.cleanup)

  -- Half a second of stereo that stays at one level on each side.
  local function steady_wav(left, right)
    local frames = 22050
    local header = ffi.new("uint32_t[5]", 16, 0x20001, 44100, 4 * 44100, 0x100004)
    local sizes = ffi.new("uint32_t[2]", 36 + 4 * frames, 4 * frames)
    return table.concat({
      "RIFF" .. ffi.string(sizes, 4),
      "WAVEfmt " .. ffi.string(header, 20),
      "data" .. ffi.string(sizes + 1, 4),
      ffi.string(ffi.new("int16_t[2]", left, right), 4):rep(frames),
    })
  end

  local function open_band()
    return open('{ "components": { "band": {} } }', {
      ["assets/hum.wav"] = steady_wav(1000, 0),
      ["assets/tune.wav"] = steady_wav(0, 4000),
      ["scripts/band.lua"] = [[
        local rt = require("retrace")
        local Band = rt.behaviour({})
        function Band:start()
          rt.audio.play("hum.wav", { loop = true })
          rt.audio.music("tune.wav", { volume = 0.5 })
        end
        return Band
      ]],
    })
  end

  it("reloads, and keeps the old file when the new one is cut short", function()
    local project, screen = open_band()
    -- SDL's disk driver writes to a file what it would have played.
    local env = { SDL_AUDIODRIVER = "disk", SDL_DISKAUDIOFILE = project:path("heard.raw") }
    local game = start(project, screen, env)
    local function wait_to_hear(left, right)
      local from, frame = #project:read("heard.raw"), ffi.new("int16_t[2]", left, right)
      game:wait_until(("it plays %d, %d"):format(left, right), function()
        return project:read("heard.raw"):find(ffi.string(frame, 4):rep(100), from + 1, true)
      end)
    end
    wait_to_hear(1000, 2000)
    project:save("assets/hum.wav", steady_wav(3000, 0))
    project:save("assets/tune.wav", steady_wav(0, 8000))
    wait_to_hear(3000, 4000)

    project:save("assets/hum.wav", steady_wav(5000, 0):sub(1, 9000))
    game:wait_for("assets/hum.wav: the file is cut short")
    project:save("assets/tune.wav", e2e.read(e2e.root .. "/assets/sounds/music.ogg"):sub(1, 60000))
    game:wait_for("assets/tune.wav: the file is cut short")
    project:output({ "eval", "rt.audio.volume('master', 0.5)" })
    wait_to_hear(1500, 2000)
    project:output({ "eval", "rt.audio.stop('hum.wav')" })
    wait_to_hear(0, 2000)

    -- Half way to `far` it is at a quarter of its level, and being to the left, all in that ear.
    project:output({ "eval", "rt.audio.listener({ 0, 0 })" })
    local place = "{ loop = true, at = { -100, 0 }, near = 0, far = 200 }"
    project:output({ "eval", ("rt.audio.start('hum.wav', %s)"):format(place) })
    wait_to_hear(375, 2000)
    project:output({ "eval", "rt.audio.paused('effects', true)" })
    wait_to_hear(0, 2000)
    project:output({ "eval", "rt.audio.music('hum.wav', { fade = 0.2 })" })
    wait_to_hear(1500, 0)
    assert.equal(0, game:stop().status)
  end)

  it("is one warning on a machine with no device", function()
    local project, screen = open_band()
    local result = start(project, screen, { SDL_AUDIODRIVER = "none" }):stop()
    assert.equal(0, result.status)
    assert.equal(1, select(2, result.stderr:gsub("warning: there is no sound device", "")))
  end)
end)
