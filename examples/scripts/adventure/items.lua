-- The inventory's catalog.
local things = require("adventure.art.things")

return {
  key = { label = "the winding key", draw = things.key },
  penny = { label = "a wet penny", draw = things.penny },
  tea = { label = "hot tea", draw = things.tea },
  sardines = { label = "a tin of sardines", draw = things.sardines },
  oil = { label = "sardine oil", draw = things.oil },
  hat = { label = "a tall hat", draw = things.hat },
  bristles = { label = "broom bristles", draw = things.bristles },
  boot = { label = "a boot", draw = things.boot },
  daisy = { label = "a daisy", draw = things.daisy },
}
