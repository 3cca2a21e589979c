-- What the palette offers: plain pieces to block out a level, and the project's prefabs and pictures.
local asset_kinds = require("retrace.tools.inspector.asset_kinds")
local json = require("retrace.base.json")
local offered = require("retrace.project.offered")
local offering = require("retrace.tools.inspector.offering")

---@class retrace.Piece
---@field label string
---@field kind "piece"|"prefab"|"picture"
---@field doc string
---@field text string the object, as JSON

local STONE = '"color": "#3f5670", "outline": "#8fa3b8"'
local STATIC = '"body": { "type": "static" }'

-- stylua: ignore
local PLAIN = {
  { "block", "Solid ground, or a wall", '"shape": { "size": [128, 32], ' .. STONE .. " }, " .. STATIC },
  { "slope", "A solid polygon",
    '"shape": { "points": [[-64, 32], [64, -32], [64, 32]], ' .. STONE .. " }, " .. STATIC },
  { "lift", "A platform that swings up and down",
    [["shape": { "size": [96, 16], "color": "#e0a030", "corner_radius": 4 },
      "body": { "type": "kinematic" },
      "oscillator": { "frequency": [0, 0.2], "amplitude": 96, "pause": 0.5 }]] },
  { "crate", "A box that falls, and can be pushed",
    [["shape": { "size": [32, 32], "color": "#a8703c", "outline": "#e0b070", "corner_radius": 3 },
      "body": {}]] },
  { "ball", "A circle that rolls and bounces",
    '"shape": { "radius": 16, "color": "#ff6b6b" }, "body": { "bounce": 0.5 }' },
  { "text", "Words in the world", '"text": { "text": "Text", "size": 32 }' },
  { "empty", "Nothing yet: for a behaviour, or to group others" },
}

---@return retrace.Piece[]
return function()
  local list = {}
  local function add(label, kind, doc, text)
    table.insert(list, { label = label, kind = kind, doc = doc, text = text })
  end
  for _, piece in ipairs(PLAIN) do
    local components = piece[3] and ', "components": { ' .. piece[3] .. " }" or ""
    add(piece[1], "piece", piece[2], ('{ "name": "%s"%s }'):format(piece[1], components))
  end
  local prefabs = offered("assets/prefabs", ".json")
  for _, name in ipairs(offering(prefabs, prefabs)) do
    add(name, "prefab", "The prefab " .. name, json.encode({ prefab = name }))
  end
  for name in pairs(asset_kinds.list("picture")) do
    local raw = { name = name:match("([^/]-)%.%w+$"), components = { sprite = { image = name } } }
    add(name:match("[^/]*$"), "picture", name, json.encode(raw))
  end
  return list
end
