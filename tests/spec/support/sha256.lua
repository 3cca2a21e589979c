-- SHA-256 (FIPS 180-4) as hexadecimal text, for specs that also run where there is no `sha256sum`.
local band, bnot, bxor, ror, rshift = bit.band, bit.bnot, bit.bxor, bit.ror, bit.rshift

-- The first 32 bits of the fractions of the roots of the first primes.
local function constants(count, root)
  local words, number = {}, 1
  while #words < count do
    number = number + 1
    local divisor = 2
    while number % divisor ~= 0 do
      divisor = divisor + 1
    end
    if divisor == number then
      table.insert(words, bit.tobit(math.floor(number ^ (1 / root) % 1 * 2 ^ 32)))
    end
  end
  return words
end

local ROUND_CONSTANTS = constants(64, 3)

local function schedule(block)
  local words = {}
  for at = 1, 16 do
    local a, b, c, d = block:byte(4 * at - 3, 4 * at)
    words[at] = bit.tobit(((a * 256 + b) * 256 + c) * 256 + d)
  end
  for at = 17, 64 do
    local early, late = words[at - 15], words[at - 2]
    local first = bxor(ror(early, 7), ror(early, 18), rshift(early, 3))
    local second = bxor(ror(late, 17), ror(late, 19), rshift(late, 10))
    words[at] = bit.tobit(words[at - 16] + first + words[at - 7] + second)
  end
  return words
end

local function add_block(state, block)
  local a, b, c, d, e, f, g, h = unpack(state)
  for round, word in ipairs(schedule(block)) do
    local choice = bxor(band(e, f), band(bnot(e), g))
    local majority = bxor(band(a, b), band(a, c), band(b, c))
    local first = h + bxor(ror(e, 6), ror(e, 11), ror(e, 25)) + choice
    first = first + ROUND_CONSTANTS[round] + word
    local second = bxor(ror(a, 2), ror(a, 13), ror(a, 22)) + majority
    a, b, c, d, e, f, g, h = bit.tobit(first + second), a, b, c, bit.tobit(d + first), e, f, g
  end
  for at, word in ipairs({ a, b, c, d, e, f, g, h }) do
    state[at] = bit.tobit(state[at] + word)
  end
end

return function(bytes)
  local padded = bytes .. "\128" .. ("\0"):rep((55 - #bytes) % 64)
  for place = 7, 0, -1 do
    padded = padded .. string.char(math.floor(#bytes * 8 / 256 ^ place) % 256)
  end
  local state, text = constants(8, 2), ""
  for at = 1, #padded, 64 do
    add_block(state, padded:sub(at, at + 63))
  end
  for _, word in ipairs(state) do
    text = text .. bit.tohex(word)
  end
  return text
end
