-- Tells which of a project's scripts nothing uses. A library that was copied in whole has its own
-- tests, examples and versions for other Luas, which need not load here.
local modules = require("retrace.project.modules")
local sources = require("retrace.project.sources")

local libraries = {}

---@param file string
---@return string
local function text_of(file)
  local source = sources.fetch(file)
  return source and source.text or 'require("retrace")' -- so that being unreadable is reported
end

---Marks a script, and those that it requires by a name that is written out, even in a function.
---@param file string
---@param used table<string, true>
local function mark(file, used)
  if used[file] then
    return
  end
  used[file] = true
  for name in text_of(file):gmatch("%f[%w_]require%s*%(?%s*[\"']([^\"'\n]+)[\"']") do
    local other = modules.file_of(name)
    if other then
      mark(other, used)
    end
  end
end

---The scripts that were written for Retrace, those that have been loaded, and all that they require.
---@param scripts string[] project paths
---@return table<string, true>
function libraries.in_use(scripts)
  local used = {}
  for _, file in ipairs(scripts) do
    local text = text_of(file)
    if modules.loaded[file] or text:find("[\"']retrace[\"'.]") or text:find("%f[%w_]rt%.%a") then
      mark(file, used)
    end
  end
  return used
end

---What would stop a script from compiling, without running it.
---@param file string
---@return string?
function libraries.syntax_problem(file)
  local source, problem = sources.fetch(file)
  return source and select(2, modules.compile(source)) or problem
end

return libraries
