-- Tells pictures from sounds, shaders, maps and fonts, so that a property is offered only its own kind.
local file_kinds = require("retrace.base.file_kinds")
local files = require("retrace.base.files")
local offered = require("retrace.project.offered")
local tables = require("retrace.base.tables")

local asset_kinds = {}

-- The words by which a property's name or `doc` gives its kind away.
local KINDS = {
  { "shader", words = "shader" },
  { "map", words = "map tilemap tiled" },
  { "sound", words = "sound music audio sfx song voice plays played" },
  { "font", words = "font" },
  { "picture", words = "image picture sprite texture icon sheet portrait png" },
}

---@param text string?
---@return string? kind
local function kind_named_in(text)
  for word in (text or ""):lower():gmatch("%a+") do
    for _, kind in ipairs(KINDS) do
      if tables.set_of_words(kind.words)[word] then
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
  local text = name:find("%.json$") and path and files.read_text(path) or ""
  if name:find("^fonts/") then -- a bitmap font's picture is no sprite
    return "font"
  elseif text:find('"frames"', 1, true) and text:find('"meta"', 1, true) then
    return "picture"
  elseif text:find('"orientation"', 1, true) and text:find('"layers"', 1, true) then
    return "map"
  end
  return file_kinds.of(name)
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
    or kind_named_in(field.name)
    or (type(value) == "string" and kind_of_file(value))
    or kind_named_in(field.doc)
end

return asset_kinds
