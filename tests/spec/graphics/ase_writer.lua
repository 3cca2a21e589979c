-- Writes .aseprite files, as docs/ase-file-specs.md in Aseprite's source lays them out.
local ase = {}

-- Little-endian numbers, given as size, value, size, value...
local function numbers(...)
  local given, bytes = { ... }, {}
  for at = 1, #given, 2 do
    for byte = 0, given[at] - 1 do
      bytes[#bytes + 1] = string.char(math.floor(given[at + 1] / 256 ^ byte) % 256)
    end
  end
  return table.concat(bytes)
end

local function text(name)
  return numbers(2, #name) .. name
end

local function chunk(kind, body)
  return numbers(4, #body + 6, 2, kind) .. body
end

-- A zlib stream of one stored block.
local function deflate(bytes)
  local low, high = 1, 0
  for at = 1, #bytes do
    low = (low + bytes:byte(at)) % 65521
    high = (high + low) % 65521
  end
  return "\120\1\1"
    .. numbers(2, #bytes, 2, 65535 - #bytes)
    .. bytes
    .. numbers(2, low, 2, high):reverse()
end

local PAINTS = {
  r = "\255\0\0\255",
  g = "\0\255\0\255",
  b = "\0\0\255\255",
  w = "\255\255\255\255",
  ["."] = "\0\0\0\0",
}

-- RGBA pixels from the letters r, g, b, w and the dot.
function ase.paint(letters)
  return (letters:gsub(".", PAINTS))
end

function ase.layer(options)
  options = options or {}
  local kind = options.is_group and 1 or options.tileset and 2 or 0
  local head =
    numbers(2, options.flags or 1, 2, kind, 2, options.depth or 0, 4, 0, 2, options.blend or 0)
  local tail = options.tileset and numbers(4, options.tileset) or ""
  return chunk(0x2004, head .. numbers(1, options.opacity or 255, 3, 0) .. text("layer") .. tail)
end

local function cel(layer, kind, body, options)
  options = options or {}
  local place = numbers(2, layer, 2, options.x or 0, 2, options.y or 0, 1, options.opacity or 255)
  return chunk(0x2005, place .. numbers(2, kind, 2, options.z or 0, 5, 0) .. body)
end

function ase.cel(layer, width, height, pixels, options)
  local is_raw = options and options.is_raw
  return cel(
    layer,
    is_raw and 0 or 2,
    numbers(2, width, 2, height) .. (is_raw and pixels or deflate(pixels)),
    options
  )
end

function ase.link(layer, frame, options)
  return cel(layer, 1, numbers(2, frame), options)
end

ase.FLIP_X, ase.FLIP_Y, ase.FLIP_DIAGONAL = 2 ^ 31, 2 ^ 30, 2 ^ 29

function ase.tilemap(layer, columns, tiles)
  local masks = numbers(4, 2 ^ 29 - 1, 4, ase.FLIP_X, 4, ase.FLIP_Y, 4, ase.FLIP_DIAGONAL, 10, 0)
  local list = ""
  for _, tile in ipairs(tiles) do
    list = list .. numbers(4, tile)
  end
  return cel(layer, 3, numbers(2, columns, 2, #tiles / columns, 2, 32) .. masks .. deflate(list))
end

function ase.tileset(id, side, count, pixels)
  local head = numbers(4, id, 4, 6, 4, count, 2, side, 2, side, 16, 0) .. text("tiles")
  return chunk(0x2023, head .. numbers(4, #deflate(pixels)) .. deflate(pixels))
end

function ase.palette(letters)
  local entries = letters:gsub(".", function(letter)
    return "\0\0" .. PAINTS[letter]
  end)
  return chunk(0x2019, numbers(4, #letters, 4, 0, 4, #letters - 1, 8, 0) .. entries)
end

function ase.old_palette(letters)
  local entries = letters:gsub(".", function(letter)
    return PAINTS[letter]:sub(1, 3)
  end)
  return chunk(0x0004, numbers(2, 1, 1, 0, 1, #letters) .. entries)
end

-- Each tag is {name, from, to, direction, repeats}.
function ase.tags(...)
  local body = numbers(2, select("#", ...), 8, 0)
  for _, tag in ipairs({ ... }) do
    body = body
      .. numbers(2, tag[2], 2, tag[3], 1, tag[4] or 0, 2, tag[5] or 0, 10, 0)
      .. text(tag[1])
  end
  return chunk(0x2018, body)
end

-- Each frame is a list of chunks, and may have `milliseconds`.
function ase.file(header, ...)
  local body = ""
  for _, frame in ipairs({ ... }) do
    local chunks = table.concat(frame)
    body = body
      .. numbers(
        4,
        #chunks + 16,
        2,
        0xF1FA,
        2,
        #frame,
        2,
        frame.milliseconds or 100,
        2,
        0,
        4,
        #frame
      )
      .. chunks
  end
  local size = numbers(4, #body + 128, 2, 0xA5E0, 2, select("#", ...), 2, header[1], 2, header[2])
  local rest =
    numbers(2, header.bits or 32, 4, header.flags or 1, 2, 100, 8, 0, 1, header.transparent or 0)
  return size .. rest .. ("\0"):rep(99) .. body
end

return ase
