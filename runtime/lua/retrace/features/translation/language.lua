-- The player's language, and messages in it.
--
-- The choice is the player's and not the world's, so a rewind or a saved game leaves it alone. Play
-- learns it through `effects.read`, and so a replay is told what the recorded game was told.
local catalogs = require("retrace.features.translation.catalogs")
local effects = require("retrace.core.sim.effects")
local files = require("retrace.base.files")
local hooks = require("retrace.base.hooks")
local json = require("retrace.base.json")
local log = require("retrace.base.log")
local manifest = require("retrace.core.manifest")
local native = require("retrace.base.native")
local phase = require("retrace.core.sim.phase")
local plurals = require("retrace.features.translation.plurals")
local project = require("retrace.project.project")
local session = require("retrace.core.session")

native.include("platform/locale.h")

local language = {}

---@type string?
local chosen

---@return string
local function choice_path()
  return project.data_folder() .. "/language.json"
end

---The project's language that serves this one best: "pt-BR", or else "pt", or else any "pt-".
---@param wanted string
---@return string?
local function best_match(wanted)
  local tag = wanted:lower():gsub("_", "-")
  local parent, best = tag:match("^%a*"), nil
  for _, code in ipairs(catalogs.codes()) do
    local offered = code:lower():gsub("_", "-")
    if offered == tag then
      return code
    elseif offered == parent or (not best and offered:match("^%a*") == parent) then
      best = code
    end
  end
  return best
end

---What the player chose before, or else what their system prefers. A run with no window ignores the
---system, so that specs do the same on every machine.
---@return string
local function first_choice()
  if not catalogs.codes()[1] then
    return manifest.values.language
  end
  local kept = json.decode(files.read(choice_path()) or "")
  local wanted = type(kept) == "table" and type(kept.language) == "string" and kept.language or ""
  if session.has_window then
    wanted = wanted .. " " .. native.take_string(native.C.locale_preferred())
  end
  for code in wanted:gmatch("%S+") do
    local match = best_match(code)
    if match then
      return match
    end
  end
  return manifest.values.language
end

---The language to paint in. Nothing that affects play may use it.
---@return string
function language.shown()
  chosen = chosen or first_choice()
  return chosen
end

---@param code string
local function show(code)
  if code ~= chosen then
    chosen = code
    hooks.emit("language_changed")
  end
end

---@return string
function language.current()
  if phase.is_painting then
    return language.shown()
  end
  local code = effects.read("language", language.shown)
  if type(code) ~= "string" then
    return language.shown()
  elseif effects.is_replaying then
    show(code)
  end
  return code
end

---@param code string
function language.choose(code)
  if not effects.is_retracing then
    show(code)
  end
  if effects.may_write() then
    local ok, reason = files.write(choice_path(), json.encode({ language = code }) .. "\n")
    if not ok then
      log.warn(("the choice of language cannot be kept in %s: %s"):format(choice_path(), reason))
    end
  end
end

---The folder may bring the language that the player chose, or that their system prefers.
---@param folder string
function language.include(folder)
  if catalogs.include(folder) then
    if chosen == manifest.values.language and not effects.is_retracing then
      chosen = nil
    end
    hooks.emit("language_changed")
  end
end

function language.begin_game()
  catalogs.forget_codes()
  if not effects.is_retracing then
    chosen = nil
  end
  hooks.emit("language_changed")
end

---@param text string
---@param values table
---@return string
local function fill_in(text, values)
  return (
    text:gsub("{([%w_]+)}", function(name)
      local value = values[tonumber(name) or name]
      return value ~= nil and tostring(value) or nil
    end)
  )
end

---@param code string
---@param key string
---@return retrace.Message? message
---@return string language the one that it is in
local function look_up(code, key)
  local parent, fallback = code:match("^%a*"), manifest.values.language
  local message = catalogs.message(code, key)
    or catalogs.message(parent, key)
    or catalogs.stock_messages(parent)[key]
  if message then
    return message, code
  end
  return catalogs.message(fallback, key), fallback
end

---A key's message in a language, or in its parent ("pt" for "pt-BR"), or in the project's own
---language. Failing those, the key is the message.
---@param code string
---@param key string
---@param values? table
---@return string
function language.translate(code, key, values)
  local message, source = look_up(code, key)
  local text = type(message) == "table" and plurals.choose(message, source, values and values.count)
    or message --[[@as string?]]
    or key
  return values and fill_in(text, values) or text
end

return language
