-- Writes zip and tar.gz files, an entry at a time.
local native = require("retrace.base.native")

native.include("formats/deflate.h")
local C = native.C

local archives = {}

---Turns files into the bytes of an archive, which it hands to the function that it was made with.
---@class retrace.Archive
---@field add fun(name: string, bytes: string, is_program: boolean): string? gives any problem
---@field finish fun()

---@param bytes string
---@param is_last boolean
---@return string
local function deflate(bytes, is_last)
  local packed = native.new("Bytes")
  C.deflate_part(bytes, #bytes, is_last, packed)
  return assert(native.take_string(packed.data, packed.size))
end

---@param number integer
---@return string bytes two, the least first
local function u16(number)
  return string.char(number % 256, math.floor(number / 256) % 256)
end

---@param number integer
---@return string bytes four, the least first
local function u32(number)
  return u16(number % 65536) .. u16(math.floor(number / 65536))
end

local ZIP_VERSION, ZIP_UTF8_NAMES, ZIP_DEFLATED = 20, 0x800, 8
-- Some programs read the names of any other system's archive in a DOS code page.
local ZIP_MADE_ON_UNIX, ZIP_PLAIN_FILE = 0x300, tonumber("100644", 8) * 65536
local ZIP_MOST_FILES, ZIP_LARGEST = 65534, 4e9

---@return string
local function zip_time_and_date()
  local now = os.date("*t")
  return u16(now.hour * 2048 + now.min * 32 + math.floor(now.sec / 2))
    .. u16(math.max(now.year - 1980, 0) * 512 + now.month * 32 + now.day)
end

---@param write fun(bytes: string)
---@return retrace.Archive
function archives.zip(write)
  local directory, offset = {}, 0

  local function add(name, bytes)
    local packed = deflate(bytes, true)
    if #directory == ZIP_MOST_FILES or offset + #packed > ZIP_LARGEST then
      return "a zip file holds at most 65,534 files and 4 GB"
    end
    local description = table.concat({
      u16(ZIP_VERSION) .. u16(ZIP_UTF8_NAMES) .. u16(ZIP_DEFLATED) .. zip_time_and_date(),
      u32(C.deflate_checksum(0, bytes, #bytes)) .. u32(#packed) .. u32(#bytes),
      u16(#name) .. u16(0), -- no extra field
    })
    directory[#directory + 1] = table.concat({
      "PK\1\2" .. u16(ZIP_MADE_ON_UNIX + ZIP_VERSION) .. description,
      u16(0) .. u16(0) .. u16(0), -- no comment, the first disk, and not said to be text
      u32(ZIP_PLAIN_FILE) .. u32(offset) .. name,
    })
    local header = "PK\3\4" .. description .. name
    write(header)
    write(packed)
    offset = offset + #header + #packed
    return nil
  end

  local function finish()
    local entries, count = table.concat(directory), u16(#directory)
    write(entries)
    write("PK\5\6" .. u32(0) .. count .. count .. u32(#entries) .. u32(offset) .. u16(0))
  end

  return { add = add, finish = finish }
end

local TAR_BLOCK, TAR_NAME_SIZE = 512, 100
local GZIP_HEADER = "\31\139\8\0\0\0\0\0\0\3"

---@param text string
---@param size integer
---@return string
local function padded(text, size)
  return text .. ("\0"):rep(-#text % size)
end

---@param name string
---@param kind string
---@param size integer
---@param mode string in octal
---@return string
local function tar_header(name, kind, size, mode)
  local before = padded(name:sub(1, TAR_NAME_SIZE), TAR_NAME_SIZE)
    .. ("0000%s\0%07o\0%07o\0%011o\0%011o\0"):format(mode, 0, 0, size, os.time())
  local after = kind .. ("\0"):rep(TAR_NAME_SIZE) .. "ustar  \0"
  local sum = 0
  for _, byte in ipairs({ (before .. (" "):rep(8) .. after):byte(1, -1) }) do
    sum = sum + byte
  end
  return padded(before .. ("%06o\0 "):format(sum) .. after, TAR_BLOCK)
end

---@param write fun(bytes: string)
---@return retrace.Archive
function archives.tar_gz(write)
  local checksum, size = 0, 0
  local function put(bytes, is_last)
    checksum, size = C.deflate_checksum(checksum, bytes, #bytes), size + #bytes
    write(deflate(bytes, is_last))
  end

  local function add(name, bytes, is_program)
    local long_name = ""
    if #name >= TAR_NAME_SIZE then
      long_name = tar_header("././@LongLink", "L", #name + 1, "644")
        .. padded(name .. "\0", TAR_BLOCK)
    end
    local header = tar_header(name, "0", #bytes, is_program and "755" or "644")
    put(long_name .. header .. padded(bytes, TAR_BLOCK), false)
    return nil
  end

  local function finish()
    put(("\0"):rep(2 * TAR_BLOCK), true)
    write(u32(checksum) .. u32(size % 2 ^ 32))
  end

  write(GZIP_HEADER)
  return { add = add, finish = finish }
end

return archives
