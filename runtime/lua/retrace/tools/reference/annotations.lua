-- Reads the LuaCATS annotations in the runtime's own source. The manual's API pages and the
-- definitions that editors use are both written from what it finds.
--
-- It relies on StyLua's layout: what belongs to a class starts in the first column.
local embedded = require("retrace.embedded")
local folder = require("retrace.base.folder")

---A run of `---` lines.
---@class retrace.Comment
---@field text string[] the lines of prose
---@field tags {name: string, rest: string}[]

---@class retrace.TypedName
---@field name string with a `?` after it if it is optional
---@field type string
---@field doc string

---@class retrace.Function
---@field name string
---@field is_method boolean
---@field parameters string as in its definition
---@field comment retrace.Comment

---A class, or an alias.
---@class retrace.NamedType
---@field name string
---@field doc string
---@field alias? string what it stands for
---@field parents? string
---@field fields retrace.TypedName[]
---@field functions retrace.Function[]
---@field extras string[] its `operator` and `overload` tags

local annotations = {}

local CLOSERS = { ["("] = ")", ["{"] = "}", ["["] = "]", ["<"] = ">", ['"'] = '"' }

---Splits `fun(a: b): c what it is` into the type and what follows it.
---@param text string
---@return string type
---@return string rest
function annotations.split_type(text)
  local at = 1
  while at <= #text do
    local character = text:sub(at, at)
    local closer = CLOSERS[character]
    if character == " " and not text:sub(at - 1, at - 1):find("[:|,]") then
      break
    end
    local after_brackets = closer and text:match("^%b" .. character .. closer .. "()", at)
    at = after_brackets or at + 1
  end
  return text:sub(1, at - 1), text:sub(at + 1)
end

---@param text string "name type what it is"
---@return retrace.TypedName
function annotations.typed_name(text)
  local name, rest = annotations.split_type(text)
  local type_text, doc = annotations.split_type(rest)
  return { name = name, type = type_text, doc = doc }
end

---@param comment retrace.Comment
---@param name string
---@return string[] rests of the tags of this name
function annotations.tags(comment, name)
  local found = {}
  for _, tag in ipairs(comment.tags) do
    if tag.name == name then
      table.insert(found, tag.rest)
    end
  end
  return found
end

---Each line that is not a comment, with the comment above it.
---@param source string
---@return {code: string, comment: retrace.Comment}[]
local function statements(source)
  local found, comment = {}, { text = {}, tags = {} }
  for line in source:gmatch("(.-)\n") do
    local name, rest = line:match("^%-%-%-@(%a+) ?(.*)")
    if name then
      table.insert(comment.tags, { name = name, rest = rest })
    elseif line:find("^%-%-%-") then
      table.insert(comment.text, line:sub(4))
    else
      found[#found + 1] = { code = line, comment = comment }
      comment = { text = {}, tags = {} }
    end
  end
  return found
end

---@param rest string
---@return boolean
local function is_private_field(rest)
  return (rest:find("^private ") or rest:find("^package ") or rest:find("the runtime's own$"))
    ~= nil
end

---Adds what a comment declares.
---@param all table<string, retrace.NamedType>
---@param comment retrace.Comment
---@return retrace.NamedType? last
local function declare(all, comment)
  local current
  for _, tag in ipairs(comment.tags) do
    if tag.name == "class" or tag.name == "alias" then
      local name, rest = tag.rest:match("^([%w_.]+)%s*:?%s*(.*)")
      current = all[name] or { name = name, doc = "", fields = {}, functions = {}, extras = {} }
      all[name] = current
      if current.doc == "" then
        current.doc = table.concat(comment.text, "\n")
      end
      if tag.name == "alias" and rest ~= "" then
        current.alias = annotations.split_type(rest)
      elseif rest ~= "" then
        current.parents = annotations.split_type(rest)
      end
    elseif current and tag.name == "field" and not is_private_field(tag.rest) then
      table.insert(current.fields, annotations.typed_name(tag.rest))
    elseif current and (tag.name == "operator" or tag.name == "overload") then
      table.insert(current.extras, tag.name .. " " .. tag.rest)
    end
  end
  return current
end

---@param statement {code: string, comment: retrace.Comment}
---@return string? owner
---@return retrace.Function
local function function_of(statement)
  local owner, mark, name, parameters =
    statement.code:match("^function ([%w_]+)([.:])([%w_]+)%((.-)%)")
  return owner,
    { name = name, is_method = mark == ":", parameters = parameters, comment = statement.comment }
end

---@param class retrace.NamedType
---@param field retrace.TypedName
local function add_field(class, field)
  for _, known in ipairs(class.fields) do
    if known.name == field.name then
      return
    end
  end
  table.insert(class.fields, field)
end

---Follows `rt.wait = coroutines.wait` to the function, and `rt.vec = vec` to the class.
---@param class retrace.NamedType
---@param name string
---@param value string what is assigned
---@param source string of the file that assigns it
local function add_borrowed(class, name, value, source)
  local variable, member = value:match("^([%w_]+)%.?([%w_]*)$")
  local module = variable and source:match("\nlocal " .. variable .. ' = require%("(.-)"%)')
  local other = module and embedded[module:gsub("%.", "/") .. ".lua"]
  if not other then
    return
  end
  for _, statement in ipairs(statements(other)) do
    local owner, found = function_of(statement)
    local declared = annotations.tags(statement.comment, "class")[1]
    if owner and found.name == member then
      found.name = name
      table.insert(class.functions, found)
    elseif member == "" and declared and statement.code:find("^local " .. variable .. " =") then
      add_field(class, { name = name, type = declared, doc = "" })
    end
  end
end

---@param all table<string, retrace.NamedType>
---@param source string
local function read_file(all, source)
  local classes = {} -- by the local variable that holds each
  for _, statement in ipairs(statements(source)) do
    local comment = statement.comment
    local declared, variable = declare(all, comment), statement.code:match("^local ([%w_]+) =")
    local owner, found = function_of(statement)
    local target, name, value = statement.code:match("^([%w_]+)%.(%a[%w_]*) = (.*)")
    local is_private = annotations.tags(comment, "private")[1]
      or annotations.tags(comment, "package")[1]
    local declared_type = annotations.tags(comment, "type")[1]
    if variable then
      classes[variable] = declared
    elseif classes[owner] and not is_private then
      table.insert(classes[owner].functions, found)
    elseif classes[target] and declared_type then
      local type_text, doc = annotations.split_type(declared_type)
      add_field(classes[target], { name = name, type = type_text, doc = comment.text[1] or doc })
    elseif classes[target] then
      add_borrowed(classes[target], name, value, source)
    end
  end
end

---Every class and alias in the runtime, by name.
---@return table<string, retrace.NamedType>
function annotations.read()
  local all = {}
  for path, source in pairs(embedded) do
    if path:find("^retrace/.*%.lua$") and not path:find("^retrace/tools/template/") then
      read_file(all, source)
    end
  end

  return all
end

---The texts of all the types that a class or alias mentions.
---@param named retrace.NamedType
---@return string
local function mentioned(named)
  local texts = { named.alias or "", named.parents or "", unpack(named.extras) }
  for _, field in ipairs(named.fields) do
    texts[#texts + 1] = field.type
  end
  for _, found in ipairs(named.functions) do
    for _, tag in ipairs(found.comment.tags) do
      if tag.name == "param" then
        texts[#texts + 1] = annotations.typed_name(tag.rest).type
      else
        texts[#texts + 1] = annotations.split_type(tag.rest)
      end
    end
  end
  return table.concat(texts, " ")
end

---The named types and those that they mention, nearest first.
---@param all table<string, retrace.NamedType>
---@param names string[]
---@param taken table<string, any> names to pass over; those that are found are added
---@return retrace.NamedType[]
function annotations.reachable(all, names, taken)
  local found = {}
  for _, name in ipairs(names) do
    found[#found + 1] = all[name]
    taken[name] = taken[name] or true
  end
  for _, named in ipairs(found) do
    for name in mentioned(named):gmatch("[%a_][%w_.]*") do
      if all[name] and not taken[name] then
        found[#found + 1] = all[name]
        taken[name] = true
      end
    end
  end
  return found
end

---The modules that a game can require, each of which is the class of the same name.
---@return string[]
function annotations.modules()
  local names = { "retrace", "retrace.testing" }
  for _, name in ipairs(folder("testing")) do
    names[#names + 1] = "retrace.testing." .. name
  end
  return names
end

---The classes of core components that have methods, such as `retrace.Sprite`.
---@param all table<string, retrace.NamedType>
---@return string[]
function annotations.component_classes(all)
  local names = {}
  for name, named in pairs(all) do
    if named.parents == "retrace.Component" and name ~= "retrace.Behaviour" then
      table.insert(names, name)
    end
  end
  return names
end

---The names of the API's tables, such as "audio" for `rt.audio`, sorted.
---@param all table<string, retrace.NamedType>
---@return string[]
function annotations.api_tables(all)
  local names = {}
  for _, field in ipairs(all.retrace.fields) do
    if field.type == "retrace." .. field.name and field.name ~= "vec" then
      table.insert(names, field.name)
    end
  end
  table.sort(names)
  return names
end

return annotations
