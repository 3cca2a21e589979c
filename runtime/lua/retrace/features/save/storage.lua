-- The files that saves are kept in. Each kind has a folder of its own in the project's data folder.
--
-- NAME.json is the latest and NAME.previous.json the good one before it. A file that cannot be read
-- is never lost: writing over it first copies it to NAME.damaged-N.json. Everything that is learned
-- from the disk passes through `effects.read`, so a replay learns the same and writes nothing.
--
-- A file's "checksum" covers its values and not its layout. One without it is taken on trust, which
-- is how a save is edited by hand.
local effects = require("retrace.core.sim.effects")
local files = require("retrace.base.files")
local json = require("retrace.base.json")
local native = require("retrace.base.native")
local project = require("retrace.project.project")
local raise = require("retrace.base.raise")
local wording = require("retrace.base.wording")

native.include("base/hash.h")

local LONGEST_NAME = 100
local PREVIOUS = ".previous"

---Each object gets one line.
local LAYOUT = { indent = true, levels = 2, checksum = "checksum", line_end = true }

---@class retrace.Storage
---@field folder string
---@field format integer the newest that is read, and the one that is written
---@field problem_with fun(contents: table): string? what is wrong with a file's contents
---@field written table<string, any> by stem, the digest of the last text that was written
local Storage = {}
Storage.__index = Storage

---The name as text. One that would not make a plain file name on every system raises.
---@param name any
---@return string
local function checked_name(name)
  local text = type(name) == "number" and tostring(name) or name
  if type(text) ~= "string" or #text > LONGEST_NAME or not text:find('^[^%c%z./\\:*?"<>|]+$') then
    local what = 'a name of up to %d bytes with none of . / \\ : * ? " < > |'
    raise("save: %s", wording.expected(what:format(LONGEST_NAME), name))
  end
  return text
end

---@param text string
---@return any digest a `uint64_t`
local function digest_of(text)
  return native.C.hash_bytes(0, text, #text)
end

---The checksum that release 1 wrote.
---@param contents table as decoded, with no "checksum"
---@return string
local function first_checksum(contents)
  return bit.tohex(digest_of(json.encode(contents)), 16)
end

---Takes the checksum out of the contents, and tests it.
---@param contents table
---@param digest string of the rest
---@return string? problem
local function remove_checksum(contents, digest)
  local written = contents.checksum
  contents.checksum = nil
  local is_right = written == nil
    or written == digest
    or (contents.format == 1 and written == first_checksum(contents))
  if not is_right then
    return 'it has changed since it was written; to edit one by hand, delete its "checksum" line'
  end
  return nil
end

---@param stem string
---@return string
function Storage:path(stem)
  return ("%s/%s/%s.json"):format(project.data_folder(), self.folder, stem)
end

---@param stem string
---@param text string
---@return table? contents
---@return string? problem
function Storage:parse(stem, text)
  local file = ("%s/%s.json"):format(self.folder, stem)
  local contents, digest_or_problem, line, column = json.decode_digested(text, "checksum")
  local problem
  if contents == nil then
    return nil, ("%s:%d:%d: the save is damaged: %s"):format(file, line, column, digest_or_problem)
  elseif type(contents) ~= "table" or type(contents.format) ~= "number" or contents.format < 1 then
    problem = '"format" is missing, or is not a number'
  elseif contents.format > self.format then
    return nil, ("%s has format %s, and needs a newer Retrace"):format(file, contents.format)
  else
    problem = remove_checksum(contents, assert(digest_or_problem)) or self.problem_with(contents)
  end
  if problem then
    return nil, ("%s: the save is damaged: %s"):format(file, problem)
  end
  return contents
end

---A missing file gives neither contents nor a problem.
---@param name string|integer
---@param previous? boolean
---@return table? contents
---@return string? problem
function Storage:read(name, previous)
  local stem = checked_name(name) .. (previous and PREVIOUS or "")
  local found = effects.read(("%s/%s"):format(self.folder, stem), function()
    if files.kind(self:path(stem)) then
      local text, reason = files.read(self:path(stem))
      return { text = text, reason = reason }
    end
  end)
  if type(found) ~= "table" then
    return nil
  elseif type(found.text) ~= "string" then
    return nil, ("%s/%s.json cannot be read: %s"):format(self.folder, stem, found.reason)
  end
  return self:parse(stem, found.text)
end

---@param stem string
---@param text string
---@return boolean
function Storage:is_good(stem, text)
  if self.written[stem] == digest_of(text) then
    return true
  end
  local is_of_this_format = text:find(('^{%%s*"format": %d,'):format(self.format))
  local is_as_written = is_of_this_format and json.has_own_digest(text, "checksum")
  return (is_as_written or self:parse(stem, text)) ~= nil
end

---Copies the file that is about to go: a good one becomes the previous, and a bad one is set aside.
---@param name string
---@param only_if_damaged? boolean
---@return string? reason why not
function Storage:keep_old(name, only_if_damaged)
  if not files.kind(self:path(name)) then
    return nil
  end
  local old, reason = files.read(self:path(name))
  if not old then
    return reason
  end
  local copy = name .. PREVIOUS
  if not self:is_good(name, old) then
    local number = 0
    repeat
      number = number + 1
      copy = ("%s.damaged-%d"):format(name, number)
    until not files.kind(self:path(copy))
  elseif only_if_damaged then
    return nil
  end
  return select(2, files.write(self:path(copy), old))
end

---@param name string
---@param change fun(): string? does it, or says why it could not
---@return true?
---@return string? problem
function Storage:change(name, change)
  local reason = effects.read(("changing %s/%s"):format(self.folder, name), function()
    if effects.may_write() then
      return change()
    end
    return nil
  end)
  if reason then
    return nil, ("%s/%s.json cannot be written: %s"):format(self.folder, name, reason)
  end
  return true
end

---Raises if no file can have this name.
Storage.check_name = checked_name

---@param name string|integer
---@param contents table
---@param keys string[] the order to write them in
---@return true?
---@return string? problem
function Storage:write(name, contents, keys)
  local stem = checked_name(name)
  contents.format, contents.checksum = self.format, true
  local text = json.encode(json.ordered(contents, { "format", "checksum", unpack(keys) }), LAYOUT)
  return self:change(stem, function()
    if #text > files.LIMIT then
      return ("it would be larger than %d MB"):format(files.LIMIT / 2 ^ 20)
    elseif files.read(self:path(stem)) == text then
      return nil
    end
    local reason = self:keep_old(stem)
    self.written[stem] = digest_of(text)
    return reason or select(2, files.write(self:path(stem), text))
  end)
end

---Deletes the file and the one before it. Damaged copies stay.
---@param name string|integer
---@return true?
---@return string? problem
function Storage:delete(name)
  local stem = checked_name(name)
  return self:change(stem, function()
    local reason = self:keep_old(stem, true)
    for _, path in ipairs({ self:path(stem .. PREVIOUS), self:path(stem) }) do
      if not reason and files.kind(path) == "file" then
        reason = select(2, files.remove_tree(path))
      end
    end
    return reason
  end)
end

---@return string[] names sorted
function Storage:list()
  local listing = effects.read(self.folder, function()
    return table.concat(files.list(project.data_folder() .. "/" .. self.folder) or {}, "/")
  end)
  local names = {}
  for file in tostring(listing):gmatch("[^/]+") do
    local name = file:match('^([^%c.\\:*?"<>|]+)%.json$')
    if name then
      table.insert(names, name)
    end
  end
  return names
end

---@param folder string
---@param format integer
---@param problem_with fun(contents: table): string?
---@return retrace.Storage
return function(folder, format, problem_with)
  local storage = { folder = folder, format = format, problem_with = problem_with, written = {} }
  return setmetatable(storage, Storage)
end
