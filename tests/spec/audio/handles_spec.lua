local define = require("tests.spec.support.define")
local log = require("retrace.base.log")
local rt, play = require("retrace"), require("retrace.testing")

local HUM, MUSIC = "sounds/startup.wav", "sounds/music.ogg"
-- Half a second, with LOOPSTART at 0.1 s and a LOOPLENGTH of 0.2 s.
local TAGGED =
  { "../tests/fuzz/seeds/sound/vorbis_loop.ogg", "../tests/fuzz/seeds/sound/opus_loop.ogg" }

local function go_back(ticks)
  rt.rewind.start()
  play.step(ticks)
  rt.rewind.stop()
end

describe("a sound's handle", function()
  before_each(function()
    define("engine", {
      state = { hum = 0, heard = 0 },
      update = function(self)
        if rt.input.pressed("a") then
          self.hum = rt.audio.start(HUM, { loop = true, at = self.object })
        elseif rt.input.pressed("b") then
          rt.audio.stop(self.hum)
        end
        local status = rt.audio.status(self.hum)
        self.heard = self.heard + (status and status.time or 0)
      end,
      draw = function()
        rt.audio.play("sounds/click.wav")
      end,
    })
    play.load({
      rewind = { seconds = 10 },
      objects = { { name = "car", components = { engine = {} } } },
    })
  end)

  local function hum()
    return rt.audio.status(rt.find("car"):get("engine").hum)
  end

  it("ends with its file, sooner at a higher pitch, and not while it is paused", function()
    local handle = rt.audio.start(TAGGED[1], { pitch = 2 })
    play.step(10)
    rt.audio.set(handle, { paused = true })
    play.step(60)
    rt.audio.set(handle, { paused = false })
    play.step(4)
    assert.near(28 / 60, rt.audio.status(handle).time, 1e-9)
    play.step()
    assert.is_nil(rt.audio.status(handle))
    rt.audio.set(handle, { volume = 0 })
  end)

  it("loops where the file says, or where the script does", function()
    for _, name in ipairs(TAGGED) do
      assert.near(0.5, rt.audio.duration(name), 1e-9)
      local tagged = rt.audio.start(name, { loop = true })
      local given = rt.audio.start(name, { loop = true, loop_start = 0.25, loop_end = 9 })
      play.step(33)
      assert.near(0.15, rt.audio.status(tagged).time, 1e-9)
      assert.near(0.3, rt.audio.status(given).time, 1e-9)
    end
  end)

  it("lasts through the fade that stops it, as the old music does", function()
    rt.audio.music(MUSIC)
    local old = rt.audio.current_music()
    rt.audio.music(MUSIC, { volume = 0.5 })
    assert.equal(old, rt.audio.current_music())
    rt.audio.music(HUM, { fade = 0.5 })
    play.step(29)
    assert.equal(0, rt.audio.status(old).volume)
    play.step()
    assert.is_nil(rt.audio.status(old))
    assert.equal(HUM, rt.audio.status(rt.audio.current_music()).name)
  end)

  it("is paused by any bus that it passes through", function()
    rt.audio.add_bus("voices")
    local handle = rt.audio.start(HUM, { bus = "voices" })
    rt.audio.paused("effects", true)
    play.step(5)
    assert.is_true(rt.audio.status(handle).paused)
    assert.equal(0, rt.audio.status(handle).time)
    assert.error_matches(function()
      rt.audio.play(HUM, { bus = "voice" })
    end, 'did you mean "voices"')
  end)

  it("is rewound, while the music and the volumes go on", function()
    rt.audio.music(MUSIC)
    play.step(5)
    play.tap("a")
    play.step(10)
    local before, hash = hum(), play.hash()
    play.tap("b")
    play.step(10)
    assert.is_nil(hum())
    rt.audio.volume("music", 0.5)
    go_back(10)
    assert.same(before, hum())
    assert.equal(0.5, rt.audio.volume("music"))
    assert.near(35 / 60, rt.audio.status(rt.audio.current_music()).time, 1e-9)
    assert.equal(hash, play.hash())
  end)

  it("tells the same in a retrace, however many frames were drawn", function()
    local picture = os.tmpname()
    play.screenshot(picture)
    os.remove(picture)
    play.tap("a")
    play.step(200)
    local before, hash = hum(), play.hash()
    rt.retrace()
    assert.same(before, hum())
    assert.equal(hash, play.hash())
  end)

  it("is saved with the game", function()
    play.tap("a")
    play.step(10)
    local before = hum()
    rt.save.write("humming")
    play.tap("b")
    play.step(10)
    rt.save.load("humming")
    play.step()
    assert.same(before, hum())
    local handle = rt.find("car"):get("engine").hum
    rt.find("car"):destroy()
    play.step()
    assert.is_nil(rt.audio.status(handle), "it follows the loaded car, and so ends with it")
  end)

  it("is left out of a save that has mangled it", function()
    local list = { playing = { 7, { name = HUM, handle = 4, time = "soon" } }, last_handle = 0 / 0 }
    list.playing[3] = { name = HUM, bus = "effects", handle = 7, paused = "yes" }
    for _, key in ipairs({ "time", "volume", "fade", "pitch", "pan" }) do
      list.playing[3][key] = 1
    end
    require("retrace.features.audio.saved")(list)
    assert.same({ playing = {}, last_handle = 1 }, list)
  end)

  it("ends with its object or its scene if it loops, and otherwise rings on", function()
    local car = rt.find("car")
    local looping = rt.audio.start(HUM, { loop = true, at = car })
    local once, ambience = rt.audio.start(HUM, { at = car }), rt.audio.start(HUM, { loop = true })
    car:destroy()
    play.step()
    assert.is_nil(rt.audio.status(looping))
    assert.truthy(rt.audio.status(ambience))
    rt.load_scene({ objects = {} })
    play.step()
    assert.is_nil(rt.audio.status(ambience))
    assert.truthy(rt.audio.status(once))
  end)

  it("can be at an object that has just been destroyed", function()
    local car = rt.find("car")
    car.x = 70
    car:destroy()
    local handle = rt.audio.start(HUM, { at = car })
    play.step()
    assert.equal(70, require("retrace.features.audio.sounds").find("handle", handle).position.x)
  end)

  it("outlasts a flood of effects if it loops", function()
    local looping, first = rt.audio.start(HUM, { loop = true }), rt.audio.start(HUM)
    for _ = 1, 200 do
      rt.audio.play(HUM)
    end
    assert.truthy(rt.audio.status(looping))
    assert.is_nil(rt.audio.status(first))
  end)
end)

describe("loop points that leave nothing to repeat", function()
  it("are warned of, as when they are given in samples", function()
    play.load({ objects = {} })
    local warn = stub(log, "warn")
    rt.audio.start(HUM, { loop = true, loop_start = 0.1, loop_end = 1000 })
    rt.audio.start(HUM, { loop = true, loop_start = 44100 })
    warn:revert()
    assert.equal(1, #warn.calls)
    assert.matches(
      "startup.wav: the loop ends before it starts.* in seconds",
      warn.calls[1].vals[1]
    )
  end)
end)
