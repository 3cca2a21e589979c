-- Which scripts have read which of the project's files, through rt.files and rt.json, so that a
-- change to a file can run its readers again.
local faults = require("retrace.base.faults")
local hooks = require("retrace.base.hooks")
local modules = require("retrace.project.modules")
local native = require("retrace.base.native")
local sources = require("retrace.project.sources")
local tables = require("retrace.base.tables")

native.include("base/hash.h")

---One question that scripts have asked about a file or folder.
---@class retrace.DataRead
---@field ask fun(): any
---@field digest string of the answer that they have
---@field readers table<string, true> scripts
---@field is_json? boolean

local data_files = {}

local MOST_LEVELS_SEARCHED = 50

---@type table<string, table<string, retrace.DataRead>> by project path, and then by question
local reads = {}

---@param answer any text, a list of names, a boolean or nil
---@return string
local function digest_of(answer)
  local text = type(answer) == "table" and table.concat(answer, "\0") or tostring(answer)
  return tostring(native.C.hash_bytes(0, text, #text))
end

---Adds the script that is reading, and the one whose top level it is doing that for.
---@param readers table<string, true>
local function add_running_scripts(readers)
  local loading = modules.loading_file()
  if loading then
    readers[loading] = true
  end
  for level = 2, MOST_LEVELS_SEARCHED do
    local frame = debug.getinfo(level, "S")
    if not frame or frame.source == "@retrace/project/modules.lua" then
      return
    elseif sources.accepted[frame.source:sub(2)] then
      readers[frame.source:sub(2)] = true
      return
    end
  end
end

---Asks a question about a file for the running script, and remembers that it did.
---@param question "read"|"exists"|"list"|string
---@param file string a project path
---@param ask fun(): any, string?
---@return any answer
---@return string? problem
function data_files.read(question, file, ask)
  local answer, problem = ask()
  if not reads[file] then
    reads[file] = {}
    hooks.emit("file_used", file)
  end
  local read = reads[file][question] or { ask = ask, digest = digest_of(answer), readers = {} }
  reads[file][question] = read
  add_running_scripts(read.readers)
  return answer, problem
end

---Says that a file which has just been read is JSON, so that a broken version is not reloaded.
---@param file string
function data_files.note_json(file)
  if reads[file] and reads[file].read then
    reads[file].read.is_json = true
  end
end

---@return string[] files and folders
function data_files.all()
  return tables.keys(reads)
end

---The questions that a change to these files bears on: about them, and the folders above them.
---@param changed string[]
---@return table<retrace.DataRead, string> with the file that each is about
local function reads_about(changed)
  local found = {}
  for _, file in ipairs(changed) do
    local path = file
    while path do
      for _, read in pairs(reads[path] or {}) do
        found[read] = path
      end
      path = path:match("^(.*)/") or (path ~= "." and "." or nil)
    end
  end
  return found
end

---A game's own writing does not reload it.
---@param file string
function data_files.note_written(file)
  for read in pairs(reads_about({ file })) do
    read.digest = digest_of(read.ask())
  end
end

---Editors pass through an empty or missing file as they save, and a slip in JSON keeps the old.
---@param read retrace.DataRead
---@param file string
---@param text string?
---@return boolean
local function is_fit_to_read(read, file, text)
  if not text or not text:find("%S") then
    return false
  elseif not read.is_json then
    return true
  end
  local _, problem = sources.decode({ file = file, path = file, text = text })
  if problem then
    faults.post(file, problem)
  else
    faults.withdraw(file)
  end
  return not problem
end

---The scripts that would now get another answer. Each change is told of once.
---@param changed string[] project paths
---@return string[]
function data_files.readers_of_changed(changed)
  local readers = {}
  for read, file in pairs(reads_about(changed)) do
    local answer = read.ask()
    local is_ready = read ~= reads[file].read or is_fit_to_read(read, file, answer)
    if is_ready and digest_of(answer) ~= read.digest then
      read.digest = digest_of(answer)
      readers = tables.copy(readers, read.readers)
    end
  end
  return tables.keys(readers)
end

return data_files
