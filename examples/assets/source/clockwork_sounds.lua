-- Writes Clockwork's waltz, at dusk and in the morning, and its own effects. From the root, with
-- Debian's vorbis-tools: luajit examples/assets/source/clockwork_sounds.lua
local synth = require("assets.source.synth")

local FOLDER = "examples/assets/sounds/clockwork/"

-- A bass note, and the two that answer it on the second and third beats.
local CHORDS = {
  Am = { "A2", "C4", "E4" },
  Dm = { "D3", "A3", "F4" },
  E = { "E2", "G#3", "D4" },
  F = { "F2", "A3", "C4" },
  C = { "C3", "G3", "E4" },
  G = { "G2", "B3", "D4" },
}

-- Each bar is a chord, and the tune over it in half beats. A dot lets the last note ring.
local VERSE = {
  "Am A4 . C5 . E5 .",
  "Am A5 . . G#5 A5 .",
  "Dm F5 . D5 . A4 .",
  "Am E5 . . . . .",
  "Dm D5 . F5 E5 D5 .",
  "Am C5 . E5 D5 C5 .",
}
local QUESTION = { "E B4 . G#4 . B4 .", "E E5 . . . . ." }
local ANSWER = { "E B4 . E5 . G#4 .", "Am A4 . . . . ." }
local BRIDGE = {
  "F A4 C5 F5 . A5 .",
  "C G5 . . E5 C5 .",
  "G B4 D5 G5 . F5 .",
  "C E5 . . . . .",
  "F A5 . G5 . F5 .",
  "Am E5 . . C5 A4 .",
  "Dm D5 E5 F5 . D5 .",
  "E B4 . . . . .",
}
local BREATH = { "Am . . . . . .", "F . . . . C6 .", "Dm A5 . . . . .", "E . . . . E4 G#4" }

-- The morning's tune is the same one in the major.
local MAJOR = { C = "C#", F = "F#" }

local function add_tick(track, at, pitch, volume)
  local click = { at = at, length = 0.02, pitch = 4 * pitch, wave = synth.noise, volume = volume }
  track:add(click)
  track:add({ at = at, length = 0.06, pitch = pitch, attack = 0.001, decay = 5, volume = volume })
end

local function add_bar(track, at, beat, bar, changes)
  local function note(beats, pitch, wave, length, volume)
    pitch = pitch:gsub("^%u#?", changes)
    local start = at + beats * beat
    return { at = start, length = length, pitch = pitch, wave = wave, decay = 3, volume = volume }
  end
  local name, tune = bar:match("^(%S+) (.*)")
  local bass, low, high = unpack(CHORDS[name])
  track:add(note(0, bass, synth.pad, 3.5 * beat, 0.6))
  for beats = 1, 2 do
    track:add(note(beats, low, synth.reed, 0.8 * beat, 0.1))
    track:add(note(beats, high, synth.reed, 0.8 * beat, 0.1))
    add_tick(track, at + beats * beat, beats == 1 and 1250 or 940, 0.07)
  end
  local beats = 0
  for pitch in tune:gmatch("%S+") do
    if pitch ~= "." then
      track:add_with_echoes(note(beats, pitch, synth.bell, 1.5, 0.36), beat, 1)
    end
    beats = beats + 0.5
  end
end

local function waltz(name, beat, changes, parts)
  local bars = {}
  for _, part in ipairs(parts) do
    table.move(part, 1, #part, #bars + 1, bars)
  end
  local track, wav = synth.track(#bars * 3 * beat), FOLDER .. name .. ".wav"
  for index, bar in ipairs(bars) do
    add_bar(track, (index - 1) * 3 * beat, beat, bar, changes)
  end
  track:write(wav, 0.4)
  assert(os.execute("oggenc --quiet --quality 1 --serial 1 " .. wav) == 0, "oggenc failed")
  os.remove(wav)
end

waltz("dusk", 0.5, {}, { VERSE, QUESTION, VERSE, ANSWER, BRIDGE, VERSE, ANSWER, BREATH })
waltz("morning", 0.4, MAJOR, { VERSE, QUESTION, VERSE, ANSWER })

local tick = synth.track(0.07)
add_tick(tick, 0, 1100, 1)
tick:write(FOLDER .. "tick.wav", 0.3)

-- A church bell's partials: the hum, the prime, a minor third, a fifth and the octave.
local toll = synth.track(2.6)
for index, ratio in ipairs({ 0.5, 1, 1.19, 1.5, 2, 2.67, 4.1 }) do
  toll:add({ length = 2.5, pitch = 220 * ratio, decay = 1 + index, volume = 1 / math.sqrt(index) })
end
toll:write(FOLDER .. "toll.wav", 0.55)
