-- rt.language: the player's language, and the game's text in it.
local catalogs = require("retrace.features.translation.catalogs")
local language = require("retrace.features.translation.language")
local manifest = require("retrace.core.manifest")
local phase = require("retrace.core.sim.phase")
local raise = require("retrace.base.raise")
local tables = require("retrace.base.tables")
local wording = require("retrace.base.wording")

---A language is named by its file in assets/languages: "en" for en.json.
---@class retrace.language
local api = {}

---A key's text in the player's language. A key that no table has is its own text.
---@param key string
---@param values? table for each `{name}` in the text; `count` also picks the plural form
---@return string
function api.translate(key, values)
  if type(key) ~= "string" then
    raise("translate: %s", wording.expected("a key", key))
  elseif values ~= nil and type(values) ~= "table" then
    raise("translate: %s", wording.expected("a table of values", values))
  end
  return language.translate(language.current(), key, values)
end

---@return string code
function api.current()
  return language.current()
end

---The languages that have tables, and the project's own, sorted.
---@return string[] codes
function api.list()
  local codes = { [manifest.values.language] = true }
  for _, code in ipairs(catalogs.codes()) do
    codes[code] = true
  end
  return tables.keys(codes)
end

---@param code any
local function require_known(code)
  if not tables.index_of(api.list(), code) then
    raise(wording.unknown("language", code, api.list()))
  end
end

---Changes the language at once, and keeps the choice for the next run.
---@param code string
function api.set(code)
  phase.require_simulating()
  require_known(code)
  language.choose(code)
end

---What a language calls itself, for a menu: its table's "$name", or else its code.
---@param code string
---@return string
function api.name(code)
  require_known(code)
  local name = catalogs.message(code, "$name")
    or catalogs.stock_messages(code:match("^%a*"))["$name"]
  return type(name) == "string" and name or code == "en" and "English" or code
end

---Adds a folder of tables, such as a library's own, beneath the project's. Call it at a script's top.
---@param folder string such as "assets/languages/story"
function api.include(folder)
  local problem = catalogs.folder_problem(folder)
  if problem then
    raise("include: %s", problem)
  end
  language.include(folder)
end

return api
