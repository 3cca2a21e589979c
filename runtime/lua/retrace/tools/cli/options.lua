-- Reads a command's arguments, and writes its help.
local numbers = require("retrace.base.numbers")
local tables = require("retrace.base.tables")
local wording = require("retrace.base.wording")

---@class retrace.Option
---@field name string without the dashes
---@field value? string what help calls its value; without one it is a switch
---@field doc string
---@field repeats? boolean its values are gathered in a list
---@field read? fun(text: string): any, string? the value, or nil and what was expected

---What a file in commands/ returns.
---@class retrace.Command
---@field summary string
---@field arguments? string[] such as "PATH" or, if it may be left out, "[SCENE]"
---@field options? retrace.Option[]
---@field passes_on? string names what it hands to another program: all that is not its own
---@field is_remote? boolean it only talks to a running game, and so needs no world of its own
---@field project_for? fun(arguments: string[]): string? a better project than the nearest one
---@field run fun(arguments: string[], options: table<string, any>): integer the exit status

local options = {}

local COMMON = {
  { name = "project", value = "DIR", doc = "the project's folder (default: the nearest one)" },
  { name = "help", doc = "show this help" },
}

---@param command retrace.Command
---@return retrace.Option[]
local function options_of(command)
  return tables.append(tables.copy(command.options or {}), COMMON)
end

---A reader for an option whose value is a number.
---@param what string
---@param is_valid fun(number: number): boolean
---@return fun(text: string): number?, string?
function options.number(what, is_valid)
  return function(text)
    local number = tonumber(text)
    if numbers.is_finite(number) and is_valid(assert(number)) then
      return number
    end
    return nil, what
  end
end

---@param option retrace.Option
---@param text string?
---@param values table
---@return string? problem
local function take(option, text, values)
  if option.value and not text then
    return ("--%s needs %s"):format(option.name, option.value)
  elseif text and not option.value then
    return ("--%s takes no value"):format(option.name)
  end
  local value = text or true
  if text and option.read then
    local read, expected = option.read(text)
    if read == nil then
      return ("--%s: %s"):format(option.name, wording.expected(assert(expected), text))
    end
    value = read
  end
  if option.repeats then
    values[option.name] = values[option.name] or {}
    table.insert(values[option.name], value)
  else
    values[option.name] = value
  end
  return nil
end

---@param command retrace.Command
---@param arguments string[]
---@return string?
local function count_problem(command, arguments)
  local names = command.arguments or {}
  local missing = names[#arguments + 1]
  if missing and not missing:find("^%[") then
    return missing .. " is missing"
  elseif #arguments > #names and not command.passes_on then
    return "unexpected argument " .. wording.show(arguments[#names + 1])
  end
  return nil
end

---@param command retrace.Command
---@return table<string, retrace.Option> options by what is typed for them
local function options_by_flag(command)
  local by_flag = {}
  for _, option in ipairs(options_of(command)) do
    by_flag["--" .. option.name] = option
  end
  by_flag["-h"] = by_flag["--help"]
  return by_flag
end

---@param word string `--name=text`, or anything else
---@return string flag
---@return string? text
local function split_flag(word)
  local flag, text = word:match("^(%-%-[^=]+)=(.*)$")
  return flag or word, text
end

---Only what starts with two dashes is an option, so `-5` is an argument; so is all after `--`.
---@param command retrace.Command
---@param words string[]
---@return string[]? arguments
---@return table|string values the options by name, or the problem
function options.parse(command, words)
  local by_flag = options_by_flag(command)
  local remaining, arguments, values = tables.copy(words), {}, {}
  while #remaining > 0 do
    local word = table.remove(remaining, 1)
    local flag, text = split_flag(word)
    local option = by_flag[flag]
    if word == "--" and not command.passes_on then
      tables.append(arguments, remaining)
      break
    elseif option then
      if option.value and not text then
        text = table.remove(remaining, 1)
      end
      local problem = take(option, text, values)
      if problem then
        return nil, problem
      end
    elseif flag:find("^%-%-%a") and not command.passes_on then
      return nil, wording.unknown("option", flag, by_flag)
    else
      table.insert(arguments, word)
    end
  end
  local problem = count_problem(command, arguments)
  if problem and not values.help then
    return nil, problem
  end
  return arguments, values
end

---@param name string
---@param command retrace.Command
---@return string
function options.usage(name, command)
  local words = { "retrace", name, unpack(command.arguments or {}) }
  if command.passes_on then
    table.insert(words, ("[%s]"):format(command.passes_on))
  end
  return table.concat(words, " ")
end

---@param name string
---@param command retrace.Command
---@return string
function options.help(name, command)
  local usage = ("Usage: %s [OPTIONS]"):format(options.usage(name, command))
  local lines = { usage, "", command.summary, "" }
  for _, option in ipairs(options_of(command)) do
    local typed = option.name .. " " .. (option.value or "")
    table.insert(lines, ("  --%-20s %s"):format(typed, option.doc))
  end
  return table.concat(lines, "\n")
end

return options
