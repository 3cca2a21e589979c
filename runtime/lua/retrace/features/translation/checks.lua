-- What `retrace check` verifies about translation tables.
local assets = require("retrace.features.display.assets")
local catalogs = require("retrace.features.translation.catalogs")
local log = require("retrace.base.log")
local manifest = require("retrace.core.manifest")

local checks = {}

local MOST_NAMED = 10

---A game still runs with keys untranslated, so they get a warning.
---@param file string
---@param code string
local function warn_of_missing(file, code)
  local own, parent = catalogs.messages(code), catalogs.messages(code:match("^%a*"))
  local missing = {}
  for key in pairs(catalogs.messages(manifest.values.language)) do
    if not (own[key] or parent[key] or key == "$name") then
      missing[#missing + 1] = key
    end
  end
  if missing[1] then
    local named = table.concat(missing, ", ", 1, math.min(#missing, MOST_NAMED))
    local rest = #missing > MOST_NAMED and (" and %d more"):format(#missing - MOST_NAMED) or ""
    log.warn(("%s has no text for %s%s"):format(file, named, rest))
  end
end

---@param file string
---@param report retrace.Report
function checks.file(file, report)
  local code, extension = file:match("^assets/languages/([^/.]+)%.(%w+)$")
  if extension == "po" or extension == "csv" then
    log.warn(file .. " is not read: a translation table is a .json file")
  end
  local bytes = extension == "json" and assets.read(file)
  if not bytes then
    return
  end
  local _, problem = catalogs.parse(bytes)
  if problem then
    report(assets.explain(file, problem))
  else
    warn_of_missing(file, code)
  end
end

return checks
