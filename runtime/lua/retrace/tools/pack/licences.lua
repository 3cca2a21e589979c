-- Gathers the licences of all that a packed game carries. A self-contained build brings its own, and
-- those of the system's files are found through Debian's package database.
local embedded = require("retrace.embedded")
local files = require("retrace.base.files")
local log = require("retrace.base.log")
local obligations = require("retrace.tools.pack.obligations")
local paths = require("retrace.base.paths")
local programs = require("retrace.base.programs")

local SYSTEM_COMMON = "/usr/share/common-licenses"

---@param borrowed string[]
---@return table<string, string> packages by file name
local function owners(borrowed)
  local command = { "dpkg-query", "--search" }
  for _, path in ipairs(borrowed) do
    -- The database may say /lib where the loader says /usr/lib, or the reverse.
    local outside_usr = path:gsub("^/usr/", "/")
    table.insert(command, outside_usr)
    table.insert(command, "/usr" .. outside_usr)
  end
  local packages = {}
  for line in (borrowed[1] and programs.output(command) or ""):gmatch("[^\n]+") do
    local package, name = line:match("^([%w.+-]+)[^/]*: /.*/([^/]*)$")
    if package then
      packages[name] = package
    end
  end
  return packages
end

---@param package string? an installed one
---@return retrace.Licence? licence under the name of its source package
local function system_licence(package)
  local path = package and "/usr/share/doc/" .. package .. "/copyright"
  local text = path and files.read(path)
  if not (path and text) then
    return nil
  end
  local format = "--showformat=${source:Package} ${source:Version}\n"
  local shown = programs.output({ "dpkg-query", "--show", format, package }) or ""
  local name, version = shown:match("^(%S+) (%S+)")
  return { name = name or package, version = version or "", path = path, text = text }
end

---@param found table<string, retrace.Licence> by name
---@param borrowed string[]
---@param linked string[] packages that are part of the program itself
local function add_system_licences(found, borrowed, linked)
  local packages, by_package, unknown = owners(borrowed), {}, {}
  for _, package in ipairs(linked) do
    packages[package] = package
  end
  local function add(name)
    local package = packages[name] or ""
    by_package[package] = by_package[package] or system_licence(packages[name])
    local licence = by_package[package]
    if licence then
      found[licence.name] = licence
    else
      table.insert(unknown, name)
    end
  end
  for _, path in ipairs(borrowed) do
    add(paths.name_of(path))
  end
  for _, package in ipairs(linked) do
    add(package)
  end
  if unknown[1] then
    log.warn("add the licences of these to licenses/ yourself: " .. table.concat(unknown, ", "))
  end
end

---@param found table<string, retrace.Licence> by name
---@param folder string
local function add_own_licences(found, folder)
  for name, version in (files.read(folder .. "/versions.txt") or ""):gmatch("(%S+) (%S+)") do
    local path = ("%s/%s.txt"):format(folder, name)
    found[name] = { name = name, version = version, path = path, text = files.read(path) or "" }
  end
end

---@param runtime retrace.Runtime
---@param borrowed string[] the paths of the system's libraries and fonts that are packed
---@return table<string, string> copies the path of each notice, by the name to give it
---@return string summary
return function(runtime, borrowed)
  local found, common_folders = {}, { SYSTEM_COMMON }
  add_system_licences(found, borrowed, runtime.stock and {} or { "musl-dev" })
  if runtime.stock then
    add_own_licences(found, runtime.stock .. "/licenses")
    table.insert(common_folders, runtime.stock .. "/licenses/common-licenses")
  end

  local copies, licences = {}, {}
  for name, licence in pairs(found) do
    table.insert(licences, licence)
    copies[name .. ".txt"] = licence.path
    -- A Debian notice refers to the longer licences, and does not quote them.
    for common in licence.text:gmatch("common%-licenses/([%w.-]*%w)") do
      for _, folder in ipairs(common_folders) do
        if files.kind(folder .. "/" .. common) then
          copies["common-licenses/" .. common] = folder .. "/" .. common
        end
      end
    end
  end
  return copies, obligations(licences, embedded.version)
end
