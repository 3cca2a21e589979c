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
    enemies = { "beetle", "beetle", "bat", "bat", "cultist" },
    guardians = { "golem", "golem" },
  },
  {
    name = "garden",
    ambient = "#6c9088",
    enemies = { "ooze", "slime", "beetle", "bat", "cultist", "cultist" },
    guardians = { "ooze", "golem", "ooze" },
  },
  {
    name = "forge",
    ambient = "#94707e",
    enemies = { "ooze", "beetle", "bat", "bat", "cultist", "cultist", "cultist", "golem" },
    guardians = { "warden" },
  },
}

local biomes = {}

---@return delve.Biome
function biomes.current()
  return BIOMES[(run.kit.depth - 1) % #BIOMES + 1]
end

return biomes
