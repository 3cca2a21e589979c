-- Guesses which files a script, a JSON file or a map names, from the words that it has in quotes.
-- It errs towards naming too many: a spare file costs a few bytes, and a missing one breaks a game.
local helpers = require("retrace.project.helpers")
local manifest = require("retrace.core.manifest")
local paths = require("retrace.base.paths")
local tables = require("retrace.base.tables")

local mentions = {}

local TEXT_EXTENSIONS = tables.set_of_words("lua json tmx tmj tsx tsj tx tj")

-- "homing" is a scene as well as a behaviour, and "rewind" a likely name for an object. A word is
-- not taken for a scene when it is given to one of these functions, or is the value of these keys.
local CALLS = tables.set_of_words(
  "add child define find get has_tag having remove require send set shared tagged"
)
local KEYS = tables.set_of_words("class name tags text title type")

local LONGEST_CONTEXT = 40

---@param file string
---@return boolean
function mentions.can_be_in(file)
  return TEXT_EXTENSIONS[file:match("%.(%w+)$") or ""] ~= nil
end

---@param file string
---@param word string
---@param before string the text up to its opening quote
---@param after string the text from its closing quote
---@param actions table<string, any>
---@return boolean
local function may_be_scene(file, word, before, after, actions)
  local context = before:match("([%w_]+)[\"']?[%s:=(%[{]*$") or ""
  if manifest.values.actions[word] or actions[word] then
    return context:find("scene") ~= nil or context == "back"
  elseif file:find("%.lua$") then
    return not CALLS[context]
  end
  local is_key = after:find('^"%s*:')
  return not is_key and not KEYS[context]
end

---@param found table<string, true>
---@param file string that has the word
---@param word string
local function add_files(found, file, word)
  local script = word:gsub("%.", "/")
  found[word], found[word .. "/"] = true, true
  found["assets/" .. word] = true
  found["assets/prefabs/" .. word .. ".json"] = true
  found["assets/themes/" .. word .. ".json"] = true
  found["scripts/" .. script .. ".lua"] = true
  found[helpers.by_short_name(script) or word] = true
  found[paths.normalize(paths.folder_of(file) .. "/" .. word)] = true -- as a map names its tilesets
end

---@param found table<string, true>
---@param word string the start of a name that a script completes, such as "clockwork/"
local function add_folders(found, word)
  local folder = word:gsub("%.", "/"):match("^(.+/)")
  if folder then
    for _, base in ipairs({ "", "assets/", "assets/prefabs/", "assets/scenes/", "scripts/" }) do
      found[base .. folder] = true
    end
  end
end

---Adds the actions that a script binds, or that JSON lists for an options menu.
---@param actions table<string, true>
---@param text string
function mentions.add_actions(actions, text)
  for name in text:gmatch("input%.bind%s*%(%s*[\"']([%w_]+)") do
    actions[name] = true
  end
  for name in (text:match('"actions"%s*:%s*(%b[])') or ""):gmatch("[%w_]+") do
    actions[name] = true
  end
end

---The project paths of the files and folders that a text may mean. A folder's ends in a slash.
---Most of them do not exist.
---@param file string its project path
---@param text string
---@param actions table<string, true> those of the files in its folder
---@return table<string, true>
function mentions.find(file, text, actions)
  local found = {}
  for first, word, last in text:gmatch("()[\"'%[]([%a_.][%w_./-]*)()") do
    local before = text:sub(math.max(1, first - LONGEST_CONTEXT), first - 1)
    local after = text:sub(last, last + LONGEST_CONTEXT)
    if word:find("/$") or after:find("^%%") or after:find("^[\"']%s*%.%.") then
      add_folders(found, word)
    end
    if after:find("^[\"']") or after:find("^%]%]") then
      add_files(found, file, word)
      if may_be_scene(file, word, before, after, actions) then
        found["assets/scenes/" .. word .. ".json"] = true
      end
    end
  end
  -- In Lua, a component's name needs no quotes as a key.
  for word in text:gmatch("%f[%w_]([%w_]+)%s*=%s*{") do
    found["scripts/" .. word .. ".lua"] = true
  end
  return found
end

return mentions
