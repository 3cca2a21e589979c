-- What `retrace check` verifies about translation tables.
local assets = require("retrace.project.assets")
local catalogs = require("retrace.features.translation.catalogs")
local log = require("retrace.base.log")
local manifest = require("retrace.core.manifest")
local project = require("retrace.project.project")

local checks = {}

local MOST_NAMED = 10

---@param folder string
---@param code string
---@return table<string, retrace.Message>
local function messages_of(folder, code)
  local file = ("%s/%s.json"):format(folder, code)
  return project.find(file) and catalogs.messages_in(file) or {}
end

---A game still runs with keys untranslated, so they get a warning.
---@param file string
---@param folder string
---@param code string
local function warn_of_missing(file, folder, code)
  local own, parent = messages_of(folder, code), messages_of(folder, code:match("^%a*"))
  local missing = {}
  for key in pairs(messages_of(folder, manifest.values.language)) do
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
  local folder, code, extension = file:match("^(assets/languages/?[%w_-]*)/([^/.]+)%.(%w+)$")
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
    warn_of_missing(file, folder, code)
  end
end

return checks
