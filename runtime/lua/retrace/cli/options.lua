-- Reads a command's arguments, and writes its help.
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
  local all = { unpack(command.options or {}) }
  return table.move(COMMON, 1, #COMMON, #all + 1, all)
end

---A reader for an option whose value is a number.
---@param what string
---@param is_valid fun(number: number): boolean
---@return fun(text: string): number?, string?
function options.number(what, is_valid)
  return function(text)
    local number = tonumber(text)
    return number and number - number == 0 and is_valid(number) and number or nil, what
  end
end

---@param option retrace.Option
---@param text string?
---@param values table
---@return string? problem
local function take(option, text, values)
  if (option.value == nil) ~= (text == nil) then
    return ("--%s %s"):format(
      option.name,
      option.value and "needs " .. option.value or "takes no value"
    )
  end
  local value, expected = text or true, nil
  if option.read then
    value, expected = option.read(text --[[@as string]])
  end
  if value == nil then
    return ("--%s: %s"):format(option.name, wording.expected(expected --[[@as string]], text))
  elseif option.repeats then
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

---Only what starts with two dashes is an option, so `-5` is an argument; so is all after `--`.
---@param command retrace.Command
---@param words string[]
---@return string[]? arguments
---@return table|string values the options by name, or the problem
function options.parse(command, words)
  local by_name, arguments, values = {}, {}, {}
  for _, option in ipairs(options_of(command)) do
    by_name["--" .. option.name] = option
  end
  by_name["-h"] = by_name["--help"]
  local at = 1
  while words[at] and (words[at] ~= "--" or command.passes_on) do
    local name, text = words[at]:match("^(%-%-[^=]+)=(.*)$")
    name = name or words[at]
    local option, problem = by_name[name], nil
    if option and option.value and not text then
      at, text = at + 1, words[at + 1]
    end
    if option then
      problem = take(option, text, values)
    elseif name:find("^%-%-%a") and not command.passes_on then
      problem = wording.unknown("option", name, by_name)
    else
      arguments[#arguments + 1] = words[at]
    end
    if problem then
      return nil, problem
    end
    at = at + 1
  end
  table.move(words, at + 1, #words, #arguments + 1, arguments)
  local problem = not values.help and count_problem(command, arguments)
  return not problem and arguments or nil, problem or values
end

---@param name string
---@param command retrace.Command
---@return string
function options.usage(name, command)
  local words = { "retrace", name, unpack(command.arguments or {}) }
  words[#words + 1] = command.passes_on and ("[%s]"):format(command.passes_on)
  return table.concat(words, " ")
end

---@param name string
---@param command retrace.Command
---@return string
function options.help(name, command)
  local lines =
    { ("Usage: %s [OPTIONS]"):format(options.usage(name, command)), "", command.summary, "" }
  for _, option in ipairs(options_of(command)) do
    lines[#lines + 1] = ("  --%-20s %s"):format(
      option.name .. " " .. (option.value or ""),
      option.doc
    )
  end
  return table.concat(lines, "\n")
end

return options
