-- Writes the stock music, a music box over slow chords. From the root, with Debian's vorbis-tools:
--   luajit assets/source/music.lua music.wav
--   oggenc --quality 1 --serial 1 --output assets/sounds/music.ogg music.wav
local synth = require("assets.source.synth")

local BEAT = 0.75
local BAR = 4 * BEAT

local CHORDS = {
  Am = { "A2", "E3", "A3", "C4", "E4" },
  F = { "F2", "C3", "A3", "C4", "E4" },
  C = { "C3", "G3", "C4", "D4", "E4" },
  G = { "G2", "D3", "G3", "B3", "D4" },
  Dm = { "D3", "A3", "C4", "D4", "F4" },
  Em = { "E2", "B2", "G3", "B3", "E4" },
}

-- A chord, and the tune over it in half beats. A dot lets the last note ring.
local BARS = {
  { "Am", "E5 . . . C5 . B4 ." },
  { "F", "A4 . . . . . C5 D5" },
  { "C", "E5 . G5 . E5 . D5 ." },
  { "G", "D5 . . . . . . ." },
  { "Am", "E5 . . . A5 . G5 ." },
  { "F", "E5 . . C5 . . A4 ." },
  { "Dm", "D5 . E5 . F5 . E5 D5" },
  { "Em", "B4 . . . . . . ." },
  { "F", "A5 . . . G5 . E5 ." },
  { "C", "G5 . . . . . E5 D5" },
  { "Dm", "F5 . . E5 D5 . A4 ." },
  { "Am", "C5 . . . . . . ." },
  { "F", ". . A4 . C5 . E5 ." },
  { "G", "D5 . . . B4 . G4 ." },
  { "Am", "A4 . . . . . . ." },
  { "Em", ". . . . . . B4 D5" },
}

local track = synth.track(#BARS * BAR)

---@param start number
---@param chord string[]
local function accompany(start, chord)
  for _, pitch in ipairs({ chord[1], chord[2], chord[4] }) do
    track:add({
      at = start,
      length = 1.6 * BAR,
      pitch = pitch,
      wave = synth.pad,
      attack = 1.2,
      volume = 0.45,
    })
  end
  for step, voice in ipairs({ 3, 4, 5, 4 }) do
    local at = start + (step - 0.5) * BEAT
    track:add({
      at = at,
      length = 1,
      pitch = chord[voice],
      wave = synth.bell,
      decay = 4,
      volume = 0.16,
    })
  end
end

for index, bar in ipairs(BARS) do
  local at = (index - 1) * BAR
  accompany(at, CHORDS[bar[1]])
  for pitch in bar[2]:gmatch("%S+") do
    if pitch ~= "." then
      local note =
        { at = at, length = 2.4, pitch = pitch, wave = synth.bell, decay = 4, volume = 0.4 }
      track:add_with_echoes(note, 0.75 * BEAT, 2)
    end
    at = at + BEAT / 2
  end
end

track:write(assert(arg[1], "name the WAV file to write"), 0.35)
