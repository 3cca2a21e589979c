-- Writes the stock effects into assets/sounds. From the root: luajit assets/source/sounds.lua
-- The tuned ones keep to A minor, as the music does.
local synth = require("assets.source.synth")
local bell, noise, pad, reed = synth.bell, synth.noise, synth.pad, synth.reed

---@param name string
---@param peak number
---@param notes synth.Note[]
local function effect(name, peak, notes)
  local seconds = 0
  for _, note in ipairs(notes) do
    seconds = math.max(seconds, (note.at or 0) + note.length)
  end
  local track = synth.track(seconds + 0.005)
  for _, note in ipairs(notes) do
    track:add(note)
  end
  track:write("assets/sounds/" .. name .. ".wav", peak)
end

---Pitches one after another, each ringing on under the next.
---@param pitches string[]
---@param gap number
---@param length number
---@param wave synth.Wave
---@return synth.Note[]
local function arpeggio(pitches, gap, length, wave)
  local notes = {}
  for index, pitch in ipairs(pitches) do
    notes[index] =
      { at = (index - 1) * gap, length = length, pitch = pitch, wave = wave, decay = 3 }
  end
  return notes
end

effect("click", 0.3, {
  { length = 0.05, pitch = "E6", glide = "A5", attack = 0.001, decay = 4 },
  { length = 0.012, pitch = 6000, wave = noise, attack = 0.001, volume = 0.4 },
})
effect("jump", 0.35, { { length = 0.18, pitch = "A3", glide = "E5", wave = reed, decay = 1.5 } })
effect("land", 0.45, {
  { length = 0.12, pitch = 150, glide = 55, decay = 3 },
  { length = 0.07, pitch = 1400, glide = 300, wave = noise, volume = 0.5 },
})
effect("pickup", 0.35, arpeggio({ "E5", "A5", "E6" }, 0.055, 0.28, bell))
effect("hurt", 0.45, {
  { length = 0.3, pitch = "E4", glide = "A2", wave = reed, vibrato = 0.08 },
  { length = 0.16, pitch = 3000, glide = 500, wave = noise, volume = 0.8 },
})
effect("checkpoint", 0.4, arpeggio({ "C5", "G5", "C6" }, 0.09, 0.55, bell))
effect("win", 0.5, arpeggio({ "C4", "G4", "C5", "E5", "G5", "C6", "E6" }, 0.085, 0.95, bell))
effect("lose", 0.4, arpeggio({ "E4", "C4", "B3", "A3" }, 0.17, 0.55, reed))
effect("recall", 0.4, {
  { length = 0.6, pitch = "A4", glide = "A5", wave = pad, attack = 0.5, decay = 0.7 },
  { length = 0.6, pitch = "E5", glide = "E6", attack = 0.5, decay = 0.7, volume = 0.4 },
  { at = 0.42, length = 0.45, pitch = "A6", wave = bell, decay = 4, volume = 0.2 },
})
effect("rewind", 0.35, {
  { length = 0.7, pitch = "A5", glide = "A3", wave = pad, attack = 0.1, decay = 1, vibrato = 0.07 },
  { length = 0.7, pitch = 5000, glide = 900, wave = noise, attack = 0.3, volume = 0.3 },
})
effect("place", 0.45, {
  { length = 0.11, pitch = "A3", glide = "E3", wave = bell, attack = 0.001, decay = 4 },
  { length = 0.025, pitch = 2500, wave = noise, attack = 0.001, volume = 0.4 },
})
effect("turn", 0.3, arpeggio({ "A5", "C6", "E6" }, 0.03, 0.035, bell))
effect("door", 0.45, {
  { length = 0.55, pitch = 260, glide = 520, wave = noise, attack = 0.12, decay = 0.6 },
  { length = 0.55, pitch = "A2", glide = "D3", wave = reed, attack = 0.1, decay = 1, volume = 0.4 },
  { at = 0.5, length = 0.18, pitch = 130, glide = 55, wave = bell, decay = 3, volume = 1.3 },
})
effect("startup", 0.5, {
  { length = 1, pitch = "C2", glide = "C4", wave = reed, attack = 0.6, decay = 0.6, volume = 0.7 },
  { at = 0.7, length = 1.2, pitch = "C4", wave = pad, attack = 0.15, volume = 0.7 },
  { at = 0.8, length = 1, pitch = "G4", wave = bell, volume = 0.5 },
  { at = 0.92, length = 1, pitch = "E5", wave = bell, volume = 0.5 },
  { at = 1.04, length = 0.9, pitch = "B5", wave = bell, volume = 0.4 },
})
effect("talk", 0.22, { { length = 0.06, pitch = "E4", glide = "G4", wave = reed, decay = 1 } })
effect("zap", 0.35, {
  { length = 0.22, pitch = 2000, glide = 160, wave = reed, attack = 0.001, vibrato = 0.1 },
  { length = 0.12, pitch = 8000, glide = 2000, wave = noise, attack = 0.001, volume = 0.5 },
})
