local rt = require("retrace")

describe("rt.audio", function()
  it("takes every stock sound", function()
    local names = require("retrace.base.files").walk(rt.files.project() .. "/assets/sounds")
    assert.is_true(#names >= 17)
    for _, name in ipairs(names) do
      assert.is_true(rt.audio.play("sounds/" .. name, { volume = 2, pitch = 0, pan = -1 }))
    end
    assert.is_true(rt.audio.music("sounds\\music.ogg", { fade = 1 }))
    assert.is_true(rt.audio.music(nil))
  end)

  it("returns the reason why a file cannot be played", function()
    assert.matches(
      'did you mean "assets/sounds/jump.wav"',
      select(2, rt.audio.play("sounds/jmup.wav"))
    )
    assert.matches("not a WAV or OGG", select(2, rt.audio.music("source/synth.lua")))
    assert.matches("outside the project", select(2, rt.audio.play("../../x.wav")))
  end)

  it("raises a script's mistakes at its own line", function()
    local _, message = pcall(function()
      rt.audio.play("sounds/jump.wav", { volum = 1 })
    end)
    assert.matches('audio_spec.lua:%d+: .*did you mean "volume"', message)
    assert.error_matches(function()
      rt.audio.play("sounds/jump.wav", { pitch = 0 / 0 })
    end, "pitch: expected a number")
    assert.error_matches(function()
      rt.audio.volume(0.5)
    end, 'expected "master", "effects" or "music", got 0.5')
  end)

  it("keeps three overall volumes, within their range", function()
    assert.equal(0.25, rt.audio.volume("music", 0.25))
    assert.equal(1, rt.audio.volume("effects"))
    assert.equal(1, rt.audio.volume("music", 7))
  end)
end)
