-- A small synthesiser: notes are added to a track, which is then written as a 16-bit mono WAV.
local synth = {}

local RATE = 22050
local TAU = 2 * math.pi
local SEMITONES = { C = -9, D = -7, E = -5, F = -4, G = -2, A = 0, B = 2 }

---@alias synth.Wave fun(turns: number, progress: number): number

---@class synth.Note
---@field at? number when it starts, in seconds (0)
---@field length number seconds
---@field pitch number|string hertz, or a name such as "F#4"
---@field glide? number|string the pitch at its end
---@field wave? synth.Wave (sine)
---@field volume? number (1)
---@field attack? number seconds to reach full volume (0.004)
---@field decay? number how sharply it dies away (2)
---@field vibrato? number how far the pitch wavers, as a share of itself

---@type synth.Wave
function synth.sine(turns)
  return math.sin(TAU * turns)
end

---A hollow reed: the first odd harmonics.
---@type synth.Wave
function synth.reed(turns)
  local angle = TAU * turns
  return math.sin(angle) + math.sin(3 * angle) / 4 + math.sin(5 * angle) / 9
end

---A struck bar: bright at first, and purer as it rings.
---@type synth.Wave
function synth.bell(turns, progress)
  local angle = TAU * turns
  return math.sin(angle + 1.1 * (1 - progress) ^ 8 * math.sin(4 * angle))
end

---A warm tone, from two slightly different pitches.
---@type synth.Wave
function synth.pad(turns)
  local angle = TAU * turns
  return 0.6 * math.sin(angle) + 0.3 * math.sin(angle * 1.004) + 0.15 * math.sin(angle * 1.997)
end

---@param index number
---@return number level from -1 to 1, the same for the same index
local function scatter(index)
  return math.sin(index * 12.9898 + index * index * 0.0017) * 43758.5453 % 2 - 1
end

---Noise, duller at a lower pitch: a smooth curve through one random level a turn.
---@type synth.Wave
function synth.noise(turns)
  local index = math.floor(turns)
  local share = (1 - math.cos(math.pi * (turns - index))) / 2
  return scatter(index) * (1 - share) + scatter(index + 1) * share
end

---@param pitch number|string
---@return number
local function hertz(pitch)
  if type(pitch) == "number" then
    return pitch
  end
  local letter, sharp, octave = pitch:match("^(%u)(#?)(%d)$")
  return 440 * 2 ^ ((SEMITONES[letter] + #sharp) / 12 + tonumber(octave) - 4)
end

---@class synth.Track
---@field samples number[] from index 0
---@field count integer
local Track = {}
Track.__index = Track

---A silent track. What runs past its end comes round to its start, so music loops with no seam.
---@param seconds number
---@return synth.Track
function synth.track(seconds)
  local track = setmetatable({ samples = {}, count = math.floor(seconds * RATE) }, Track)
  for index = 0, track.count - 1 do
    track.samples[index] = 0
  end
  return track
end

---@param note synth.Note
function Track:add(note)
  local first, count = math.floor((note.at or 0) * RATE), math.floor(note.length * RATE)
  local from, to = hertz(note.pitch), hertz(note.glide or note.pitch)
  local wave, attack = note.wave or synth.sine, note.attack or 0.004
  local turns = 0
  for step = 0, count - 1 do
    local time, progress = step / RATE, step / count
    local waver = 1 + (note.vibrato or 0) * math.sin(TAU * 11 * time)
    local envelope = math.min(1, time / attack) * (1 - progress) ^ (note.decay or 2)
    local index = (first + step) % self.count
    self.samples[index] = self.samples[index]
      + wave(turns, progress) * envelope * (note.volume or 1)
    turns = turns + from * (to / from) ^ progress * waver / RATE
  end
end

---Adds the note, and fainter copies of it `delay` seconds apart.
---@param note synth.Note
---@param delay number
---@param echoes integer
function Track:add_with_echoes(note, delay, echoes)
  for echo = 0, echoes do
    local at, volume = (note.at or 0) + echo * delay, (note.volume or 1) * 0.3 ^ echo
    self:add(setmetatable({ at = at, volume = volume }, { __index = note }))
  end
end

---@param value integer
---@param width integer bytes
---@return string
local function little_endian(value, width)
  local bytes = {}
  for index = 1, width do
    bytes[index] = string.char(math.floor(value / 256 ^ (index - 1)) % 256)
  end
  return table.concat(bytes)
end

---Writes the track, scaled so that its loudest sample is `peak` (0 to 1).
---@param path string
---@param peak number
function Track:write(path, peak)
  local loudest = 0
  for index = 0, self.count - 1 do
    loudest = math.max(loudest, math.abs(self.samples[index]))
  end
  local file = assert(io.open(path, "wb"))
  file:write("RIFF", little_endian(36 + 2 * self.count, 4), "WAVEfmt ", little_endian(16, 4))
  file:write(little_endian(1, 2), little_endian(1, 2)) -- uncompressed; one channel
  file:write(little_endian(RATE, 4), little_endian(2 * RATE, 4))
  file:write(little_endian(2, 2), little_endian(16, 2)) -- bytes and bits in a sample
  file:write("data", little_endian(2 * self.count, 4))
  for index = 0, self.count - 1 do
    file:write(little_endian(math.floor(self.samples[index] / loudest * peak * 32767 + 0.5), 2))
  end
  file:close()
end

return synth
