-- Writes the stock pixel font into assets/fonts, as a BMFont. From the root:
--   luajit assets/source/pixel_font.lua
-- Its size is 12, though its capitals are 7 high, so that Japanese from another font is legible beside it.
local write_png = require("assets.source.png")

local SIZE, BASE, CAPITAL_TOP, SMALL_TOP = 12, 10, 3, 5
local CELL, ACROSS = 12, 16
local CHARACTER = "[%z\1-\127\194-\244][\128-\191]*"

---Each accent's rows, and the letters that take it, as pairs of the plain and the accented.
local ACCENTS = {
  { ".#. ..#", "AÀEÈIÌOÒUÙaàeèıìoòuù" },
  { "..# .#.", "AÁCĆEÉIÍNŃOÓSŚUÚYÝZŹaácćeéıínńoósśuúyýzź" },
  { ".#. #.#", "AÂEÊIÎOÔUÛaâeêıîoôuû" },
  { ".#.# #.#.", "AÃNÑOÕaãnñoõ" },
  { "... #.#", "AÄEËIÏOÖUÜYŸaäeëıïoöuüyÿ" },
  { ".##. .##.", "AÅUŮaåuů" },
  { "#.# .#.", "CČDĎEĚNŇRŘSŠTŤZŽcčeěnňrřsšzž" },
  { "#..# .##.", "AĂGĞaăgğ" },
  { ".... ####", "AĀEĒOŌUŪaāeēoōuū" },
  { "... ###", "IĪıī" },
  { "... .#.", "IİZŻzż" },
  { "..#. .##.", "CÇSŞcçsş", is_below = true },
  { "..#. ..##", "AĄEĘaąeę", is_below = true },
}

---@class PixelGlyph
---@field character string
---@field width integer
---@field left integer how far its picture starts before the pen
---@field ink table<integer, true> by y * CELL + x

---@type PixelGlyph[], table<string, PixelGlyph>
local glyphs, by_character = {}, {}

local function add_glyph(character, width)
  local glyph = { character = character, width = width, left = 1, ink = {} }
  glyphs[#glyphs + 1], by_character[character] = glyph, glyph
  return glyph
end

local function paint_row(glyph, x, y, row)
  for at in row:gmatch("()#") do
    glyph.ink[y * CELL + glyph.left + x + at - 1] = true
  end
end

local function read_sheets()
  local names, y
  for line in io.lines("assets/source/pixel_glyphs.txt") do
    if line:find("^>") then
      names, y = line:sub(2), CAPITAL_TOP
    elseif line:find("^[#. ]+$") then
      local next_name = names:gmatch("%S+")
      for row in line:gmatch("%S+") do
        local character = next_name()
        local glyph = by_character[character] or add_glyph(character, #row)
        assert(glyph.width == #row, "uneven rows in " .. character)
        paint_row(glyph, 0, y, row)
      end
      y = y + 1
    end
  end
end

local function add_accented(plain, character, accent)
  local base = by_character[plain]
  local glyph = add_glyph(character, base.width)
  for place in pairs(base.ink) do
    glyph.ink[place] = true
  end
  local y = accent.is_below and BASE or (plain:find("%u") and CAPITAL_TOP or SMALL_TOP) - 3
  for row in accent[1]:gmatch("%S+") do
    paint_row(glyph, math.floor((base.width - #row) / 2), y, row)
    y = y + 1
  end
end

local function code_point(character)
  local code = #character == 1 and character:byte() or character:byte() % 2 ^ (7 - #character)
  for index = 2, #character do
    code = code * 64 + character:byte(index) % 64
  end
  return code
end

local function write_description(width, height)
  local file = assert(io.open("assets/fonts/retrace_pixel.fnt", "wb"))
  local common = "common lineHeight=%d base=%d scaleW=%d scaleH=%d pages=1\n"
  local char = "char id=%d x=%d y=%d width=%d height=%d xoffset=%d yoffset=0 xadvance=%d page=0\n"
  file:write(('info face="Retrace Pixel" size=%d unicode=1 smooth=0\n'):format(SIZE))
  file:write(common:format(SIZE, BASE, width, height))
  file:write(('page id=0 file="retrace_pixel.png"\nchars count=%d\n'):format(#glyphs))
  for index, glyph in ipairs(glyphs) do
    local x, y = (index - 1) % ACROSS * CELL, math.floor((index - 1) / ACROSS) * CELL
    local code, across = code_point(glyph.character), next(glyph.ink) and glyph.width + 2 or 0
    file:write(char:format(code, x, y, across, CELL, -glyph.left, glyph.width + 1))
  end
  file:close()
end

add_glyph(" ", 2)
add_glyph("\u{a0}", 2)
read_sheets()
for _, accent in ipairs(ACCENTS) do
  for plain, accented in accent[2]:gmatch(("(%s)(%s)"):format(CHARACTER, CHARACTER)) do
    add_accented(plain, accented, accent)
  end
end

local width, height = ACROSS * CELL, math.ceil(#glyphs / ACROSS) * CELL
local page = { width = width, height = height, palette = ("\255"):rep(6), alphas = "\0\255" }
write_description(width, height)
write_png("assets/fonts/retrace_pixel.png", page, function(x, y)
  local glyph = glyphs[math.floor(y / CELL) * ACROSS + math.floor(x / CELL) + 1]
  return glyph and glyph.ink[y % CELL * CELL + x % CELL] and 1 or 0
end)
