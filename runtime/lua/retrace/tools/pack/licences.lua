-- Finds the licences of the system's files that a game carries, through Debian's package database.
local files = require("retrace.base.files")
local log = require("retrace.base.log")
local shell = require("retrace.base.shell")

local COMMON = "/usr/share/common-licenses/"

---@param paths string[]
---@return table<string, string> packages by file name
local function owners(paths)
  local command = { "dpkg-query", "--search" }
  for _, path in ipairs(paths) do
    -- The database may say /lib where the loader says /usr/lib, or the reverse.
    local outside_usr = path:gsub("^/usr/", "/")
    table.insert(command, outside_usr)
    table.insert(command, "/usr" .. outside_usr)
  end
  local found, partly_found = shell.run(command)
  local packages = {}
  for line in (found or partly_found or ""):gmatch("[^\n]+") do
    local package, name = line:match("^([%w.+-]+)[^/]*: /.*/([^/]*)$")
    if package then
      packages[name] = package
    end
  end
  return packages
end

---@param paths string[] of libraries and fonts
---@return table<string, string> paths of their licences, by the name to give each copy
return function(paths)
  local found, unknown, packages = {}, {}, owners(paths)
  for _, path in ipairs(paths) do
    local name = path:match("[^/]*$")
    local notice = packages[name] and "/usr/share/doc/" .. packages[name] .. "/copyright"
    local text = notice and files.read(notice)
    if text then
      found[packages[name] .. ".txt"] = notice
      for common in text:gmatch("common%-licenses/([%w.-]*%w)") do
        if files.kind(COMMON .. common) then
          found["common-licenses/" .. common] = COMMON .. common
        end
      end
    else
      unknown[#unknown + 1] = name
    end
  end
  if unknown[1] then
    log.warn("add the licences of these to licenses/ yourself: " .. table.concat(unknown, ", "))
  end
  return found
end
