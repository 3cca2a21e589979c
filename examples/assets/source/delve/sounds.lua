-- Writes Delve's music and effects. From the root, with Debian's vorbis-tools:
--   luajit examples/assets/source/delve/sounds.lua
local synth = require("assets.source.synth")

local FOLDER = "examples/assets/sounds/delve/"
local noise, reed, bell = synth.noise, synth.reed, synth.bell

local CHORDS = {
  Dm = { "D2", "D3", "F3", "A3" },
  Bb = { "A#1", "D3", "F3", "A#3" },
  Gm = { "G1", "D3", "G3", "A#3" },
  C = { "C2", "C3", "E3", "G3" },
  A = { "A1", "C#3", "E3", "A3" },
  F = { "F2", "C3", "F3", "A3" },
  Eb = { "D#2", "D#3", "G3", "A#3" },
}

-- Each bar is a chord, and the tune over it in half beats. A dot lets the last note ring.
local THEME = {
  "Dm D5 . . A4 D5 E5 F5 .",
  "Dm E5 . D5 . A4 . . .",
  "Bb A#4 . . D5 F5 . G5 F5",
  "C E5 . . . C5 . . .",
  "Dm D5 . . A4 D5 E5 F5 .",
  "Gm G5 . A#5 . A5 G5 F5 .",
  "Bb F5 . . D5 G5 . F5 .",
  "A E5 . . . C#5 . A4 .",
  "Gm A#4 . D5 . G5 . . F5",
  "Dm F5 . E5 D5 A4 . . .",
  "Gm A#4 . D5 . G5 . A5 A#5",
  "A A5 . . . E5 . . .",
  "Bb A#5 . A5 . F5 . D5 .",
  "C G5 . F5 . E5 . C5 .",
  "Dm D5 . F5 . E5 . C#5 .",
  "A D5 . . . . . . .",
}
local DAWN = {
  "F F5 . . C5 F5 G5 A5 .",
  "C G5 . F5 . C5 . . .",
  "Bb D5 . . F5 A#5 . C6 A#5",
  "C G5 . . . E5 . G5 .",
  "Dm A5 . . F5 D5 . F5 A5",
  "Bb A#5 . A5 . F5 . D5 .",
  "C E5 . G5 . C6 . E5 .",
  "F F5 . . . . . . .",
}
local WARDEN = {
  "Dm D5 D5 . D5 F5 . D5 .",
  "Eb D#5 D#5 . D#5 G5 . D#5 .",
  "Dm D5 D5 . F5 A5 . G#5 A5",
  "A C#5 . E5 . A5 G5 F5 E5",
  "Gm G5 G5 . G5 A#5 . G5 .",
  "Dm F5 F5 . F5 A5 . F5 .",
  "Eb D#5 G5 A#5 G5 D#5 G5 A#5 D6",
  "A C#6 . A5 . E5 . C#5 .",
}

local function note(at, length, pitch, wave, volume, glide)
  return { at = at, length = length, pitch = pitch, wave = wave, volume = volume, glide = glide }
end

---Bells over long chords, for exploring.
local function quiet(track, at, step, chord, pitch, half)
  if half == 0 then
    for _, tone in ipairs(chord) do
      track:add({
        at = at,
        length = 11 * step,
        pitch = tone,
        wave = synth.pad,
        attack = 0.5,
        volume = 0.22,
      })
    end
  end
  if pitch then
    track:add_with_echoes(note(at, 1.3, pitch, bell, 0.25), 3 * step, 2)
  end
end

---A running bass and drums, for a fight.
local function driving(track, at, step, chord, pitch, half)
  track:add(note(at, step, chord[half % 4 == 3 and 2 or 1], reed, 0.55))
  track:add(note(at, step / 2, chord[2 + half % 3], reed, 0.14))
  track:add(note(at + step / 2, step / 2, chord[2 + (half + 1) % 3], reed, 0.14))
  track:add(note(at, 0.03, 8000, noise, 0.12))
  if half % 4 == 0 or half == 5 then
    track:add(note(at, 0.14, 150, synth.sine, 0.9, 40))
  elseif half % 4 == 2 then
    track:add(note(at, 0.13, 4200, noise, 0.45, 1800))
  end
  if pitch then
    track:add_with_echoes(note(at, 2.4 * step, pitch, reed, 0.3), 3 * step, 1)
  end
end

local function piece(name, bars, step, play)
  local track, wav = synth.track(#bars * 8 * step), FOLDER .. name .. ".wav"
  for index, bar in ipairs(bars) do
    local words = bar:gmatch("%S+")
    local chord = CHORDS[words()]
    for half = 0, 7 do
      local pitch = words()
      play(track, ((index - 1) * 8 + half) * step, step, chord, pitch ~= "." and pitch, half)
    end
  end
  track:write(wav, 0.45)
  assert(os.execute("oggenc --quiet --quality 1 --serial 1 " .. wav) == 0, "oggenc failed")
  os.remove(wav)
end

piece("explore", THEME, 0.34, quiet)
piece("dawn", DAWN, 0.26, quiet)
piece("fight", THEME, 0.21, driving)
piece("warden", WARDEN, 0.18, driving)

local function effect(name, peak, ...)
  local seconds = 0
  for _, part in ipairs({ ... }) do
    seconds = math.max(seconds, part.at + part.length)
  end
  local track = synth.track(seconds + 0.01)
  for _, part in ipairs({ ... }) do
    track:add(part)
  end
  track:write(FOLDER .. name .. ".wav", peak)
end

effect("throw", 0.25, note(0, 0.1, 6000, noise, 1, 1500), note(0, 0.07, 900, reed, 0.3, 500))
effect("catch", 0.2, note(0, 0.09, "A6", bell, 1))
effect("hit", 0.4, note(0, 0.08, 2500, noise, 1, 600), note(0, 0.09, 260, reed, 0.8, 110))
effect("slay", 0.5, note(0, 0.3, 2200, noise, 1, 150), note(0, 0.22, 330, reed, 0.7, 50))
effect("shoot", 0.16, note(0, 0.11, 620, reed, 1, 240))
effect("dig", 0.4, note(0, 0.05, 1700, bell, 0.6), note(0, 0.18, 1100, noise, 1, 200))
effect("gem", 0.22, note(0, 0.08, "D6", bell, 1), note(0.05, 0.16, "A6", bell, 1))
effect("recall", 0.35, note(0, 0.3, 220, reed, 0.6, 1320), note(0.04, 0.3, 800, noise, 0.5, 7000))
effect("fall", 0.3, note(0, 0.45, 900, synth.sine, 1, 120))
