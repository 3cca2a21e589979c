-- What sets each floor apart.
local run = require("delve.run")

---@class delve.Biome
---@field name string of its tileset, and its key for translation
---@field ambient string
---@field enemies string[] prefabs; one that is named twice is twice as likely
---@field guardians string[] those that stand over the way down

---@type delve.Biome[]
local BIOMES = {
  {
    name = "cellars",
    ambient = "#74709c",
    enemies = { "slime", "slime", "bat", "cultist", "cultist" },
    guardians = { "golem" },
  },
  {
    name = "caves",
    ambient = "#6c74b0",
    enemies = { "slime", "bat", "bat", "cultist", "cultist" },
    guardians = { "golem", "golem" },
  },
  {
    name = "forge",
    ambient = "#94707e",
    enemies = { "slime", "slime", "bat", "bat", "cultist", "cultist", "cultist", "golem" },
    guardians = { "warden" },
  },
}

local biomes = {}

---@return delve.Biome
function biomes.current()
  return BIOMES[math.max(1, math.min(#BIOMES, run.kit.depth))]
end

return biomes
