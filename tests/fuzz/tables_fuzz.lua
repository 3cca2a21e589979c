-- Any bytes are taken or refused as a theme and as a translation table, and never raise.
local catalogs = require("retrace.features.translation.catalogs")
local fuzz = require("tests.fuzz.support")
local themes = require("retrace.features.ui.themes")

fuzz.run(function(bytes)
  local values, problem = themes.parse(bytes)
  fuzz.require(problem or themes.get(values).row >= 1)
  local messages, refusal = catalogs.parse(bytes)
  fuzz.require(messages or refusal)
end)
