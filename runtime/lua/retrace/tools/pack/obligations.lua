-- Writes licenses/README.txt: each library in a packed game, and what shipping it obliges.

---@class retrace.Licence
---@field name string of its Debian package
---@field version string
---@field path string of its notice
---@field text string that notice

local HEADING = [[
This game runs on Retrace, and carries the libraries and fonts below. Each one's full terms are in
the file of its name. All of them allow a game to be sold, and none asks for the game's own source,
unless that is said below. Whoever passes the game on must keep this folder with it.

The libraries are built from Debian's or Ubuntu's source packages of these names and versions. This
summary is no legal advice.
]]

local KEEP_NOTICE = "Keep its notice."
local LGPL = "LGPL 2.1. It is a shared library, and players must stay free to replace it and to debug "
  .. "their change. Keep its notice, and offer its source wherever you offer the game: "
  .. "`apt-get source %s=%s` fetches it."
local FREETYPE = "FreeType Licence. Keep its notice, and say in the game's documentation that it is "
  .. "based in part on the work of the FreeType Team (https://freetype.org), as this file does."
local FONT = "Keep its notice. It may be sold with the game but not by itself, and a changed copy "
  .. "may need another name."
local COPYLEFT = "Its notice names the GPL or LGPL, which may ask you to offer its source. Read it."

-- By a pattern for the package's name. The first that matches counts.
local TERMS = {
  { "fribidi", LGPL },
  { "freetype", FREETYPE },
  { "^fonts%-dejavu", FONT },
  { "^fonts%-noto", FONT },
  { "^gcc", "GPL 3 with the GCC Runtime Library Exception, which asks nothing of the game." },
  { "zstd", "BSD licence, which is the one chosen of its two. " .. KEEP_NOTICE },
  { "luajit", "MIT licence. " .. KEEP_NOTICE },
  { "musl", "MIT licence; only its maths is used. " .. KEEP_NOTICE },
  { "expat", "MIT licence. " .. KEEP_NOTICE },
  { "harfbuzz", "MIT licence. " .. KEEP_NOTICE },
  { "libuv", "MIT licence. " .. KEEP_NOTICE },
  { "stb", "MIT licence, or the public domain. " .. KEEP_NOTICE },
  { "sdl2", "zlib licence. " .. KEEP_NOTICE },
  { "zlib", "zlib licence. " .. KEEP_NOTICE },
  { "ogg", "BSD licence. " .. KEEP_NOTICE },
  { "vorbis", "BSD licence. " .. KEEP_NOTICE },
  { "opus", "BSD licence. " .. KEEP_NOTICE },
  { "speex", "BSD licence. " .. KEEP_NOTICE },
  { "mingw", "The public domain, and the ZPL, MIT and BSD licences. " .. KEEP_NOTICE },
}

---@param licence retrace.Licence
---@return string
local function terms_of(licence)
  for _, entry in ipairs(TERMS) do
    if licence.name:find(entry[1]) then
      return entry[2] == LGPL and LGPL:format(licence.name, licence.version) or entry[2]
    end
  end
  return licence.text:find("GPL") and COPYLEFT or KEEP_NOTICE
end

---@param text string
---@return string
local function indented(text)
  local lines = { "" }
  for word in text:gmatch("%S+") do
    if #lines[#lines] + #word > 94 then
      lines[#lines + 1] = ""
    end
    lines[#lines] = lines[#lines] .. " " .. word
  end
  return "   " .. table.concat(lines, "\n   ")
end

---@param licences retrace.Licence[]
---@param version string Retrace's
---@return string
return function(licences, version)
  local parts =
    { HEADING, ("retrace %s\n%s\n"):format(version, indented("MIT licence. " .. KEEP_NOTICE)) }
  for _, licence in ipairs(licences) do
    parts[#parts + 1] = ("%s %s\n%s\n"):format(
      licence.name,
      licence.version,
      indented(terms_of(licence))
    )
  end
  return table.concat(parts, "\n")
end
