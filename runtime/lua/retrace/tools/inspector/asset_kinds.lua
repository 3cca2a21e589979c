-- Tells pictures from sounds, shaders, maps and fonts, so that a property is offered only its own kind.
local files = require("retrace.base.files")
local offered = require("retrace.project.offered")
local tables = require("retrace.base.tables")

local asset_kinds = {}

local KINDS = {
  { "shader", extensions = "glsl frag fs", words = "shader" },
  { "map", extensions = "tmx tmj", words = "map tilemap tiled" },
  { "sound", extensions = "wav ogg opus", words = "sound music audio sfx song voice plays played" },
  { "font", extensions = "ttf otf ttc fnt", words = "font" },
  {
    "picture",
    extensions = "png jpg jpeg",
    words = "image picture sprite texture icon sheet portrait png",
  },
}

---@param list "extensions"|"words"
---@param text string?
---@return string? kind
local function kind_among(list, text)
  for word in (text or ""):lower():gmatch("%a+") do
    for _, kind in ipairs(KINDS) do
      if tables.set_of_words(kind[list])[word] then
        return kind[1]
      end
    end
  end
  return nil
end

---@param name string
---@param path? string to look inside, if it is JSON
---@return string?
local function kind_of_file(name, path)
  local extension = name:match("%.(%w+)$")
  local text = extension == "json" and path and files.read_text(path) or ""
  if name:find("^fonts/") then -- a bitmap font's picture is no sprite
    return "font"
  elseif text:find('"frames"', 1, true) and text:find('"meta"', 1, true) then
    return "picture"
  elseif text:find('"orientation"', 1, true) and text:find('"layers"', 1, true) then
    return "map"
  end
  return kind_among("extensions", extension)
end

---The assets of a kind; with none, all that a property could name.
---@param kind string?
---@return table<string, string> paths by name
function asset_kinds.list(kind)
  local found = {}
  for name, path in pairs(offered("assets", "")) do
    local is_asset = not (name:find("^scenes/") or name:find("^prefabs/") or name:find("%.lua$"))
    if is_asset and name ~= "project.json" and (not kind or kind_of_file(name, path) == kind) then
      found[name] = path
    end
  end
  return found
end

---What an `asset` property is for, going by its default, its name, its value and its `doc`.
---@param field retrace.Field
---@param value any
---@return string?
function asset_kinds.wanted_by(field, value)
  return (field.default and kind_of_file(field.default))
    or kind_among("words", field.name)
    or (type(value) == "string" and kind_of_file(value))
    or kind_among("words", field.doc)
end

return asset_kinds
