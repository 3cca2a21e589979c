-- Files and folders. A failure returns nil and the reason, which does not repeat the path.
local ffi = require("ffi")
local native = require("retrace.base.native")
local paths = require("retrace.base.paths")

native.include("base/text.h")
native.include("platform/files.h")
local C = native.C

local files = {}

---The most that `read` takes, unless it is told otherwise.
files.LIMIT = 64 * 1024 * 1024

local KINDS = { [C.FILE_REGULAR] = "file", [C.FILE_FOLDER] = "folder", [C.FILE_OTHER] = "other" }
local bytes = native.new("Bytes")

---@param ok boolean
---@return true?
---@return string? reason
local function outcome(ok)
  if ok then
    return true
  end
  return nil, native.error_message()
end

---@param ok boolean
---@return string?
---@return string? reason
local function taken_bytes(ok)
  if ok then
    return native.take_string(bytes.data, bytes.size)
  end
  return nil, native.error_message()
end

---@param path string
---@return "file"|"folder"|"other"|nil
function files.kind(path)
  return KINDS[tonumber(C.files_kind(path))]
end

---Whether the file is marked as not to be written. `write` would replace it all the same.
---@param path string
---@return boolean
function files.is_read_only(path)
  return C.files_is_read_only(path)
end

---@param path string
---@param limit? integer in bytes
---@return string?
---@return string? reason
function files.read(path, limit)
  return taken_bytes(C.files_read(path, limit or files.LIMIT, bytes, native.error))
end

---Reads text as UTF-8, whether it was saved with a byte order mark, as UTF-16 or neither.
---@param path string
---@param limit? integer in bytes
---@return string?
---@return string? reason
function files.read_text(path, limit)
  local contents, reason = files.read(path, limit)
  if not contents then
    return nil, reason
  end
  local encoding = ffi.new("TextEncoding[1]")
  return taken_bytes(C.text_decode(contents, #contents, bytes, encoding, native.error))
end

---@param path string
---@return true?
---@return string? reason
function files.make_folders(path)
  return outcome(C.files_make_folders(path, native.error))
end

---Replaces the file in one step, making its folder if need be.
---@param path string
---@param contents string
---@return true?
---@return string? reason
function files.write(path, contents)
  local ok = C.files_make_folders(paths.folder_of(path), native.error)
    and C.files_write(path, contents, #contents, native.error)
  return outcome(ok)
end

---Moves a file or folder within a disk. A file takes the place of any that is there.
---@param from string
---@param to string
---@return true?
---@return string? reason
function files.rename(from, to)
  return outcome(C.files_rename(from, to, native.error))
end

---@param path string
---@return true?
---@return string? reason
function files.make_executable(path)
  return outcome(C.files_make_executable(path, native.error))
end

---Whether the last names in the path of an existing file have the same capitals as on the disk.
---@param path string
---@param tail string the end of the path that has those names
---@return boolean
function files.has_exact_case(path, tail)
  for _ in tail:gmatch("[^/]+") do
    if not C.files_has_exact_case(path) then
      return false
    end
    path = paths.folder_of(path)
  end
  return true
end

---@param path string a file, or a folder to delete with all that is in it
---@return true?
---@return string? reason
function files.remove_tree(path)
  return outcome(C.files_remove_tree(path, native.error))
end

---The names in a folder, sorted.
---@param path string
---@return string[]?
---@return string? reason
function files.list(path)
  local text, reason = taken_bytes(C.files_list(path, bytes, native.error))
  if not text then
    return nil, reason
  end
  local names = {}
  for name in text:gmatch("%Z+") do
    names[#names + 1] = name
  end
  return names
end

---The relative paths of all files under a folder, but for hidden ones.
---@param root string
---@return string[]
function files.walk(root)
  local found, visited = {}, {}
  local function visit(folder, prefix)
    local real = files.real_path(folder)
    if not real or visited[real] then
      return
    end
    visited[real] = true
    for _, name in ipairs(files.list(folder) or {}) do
      local is_hidden = name:sub(1, 1) == "."
      local kind = not is_hidden and files.kind(folder .. "/" .. name)
      if kind == "folder" then
        visit(folder .. "/" .. name, prefix .. name .. "/")
      elseif kind == "file" then
        found[#found + 1] = prefix .. name
      end
    end
  end
  visit(root, "")
  return found
end

---The absolute path with no links in it, or nil if there is no such file.
---@param path string
---@return string?
function files.real_path(path)
  return native.take_string(C.files_real_path(path))
end

---@return string?
---@return string? reason
function files.make_temporary_folder()
  local path = native.take_string(C.files_make_temporary_folder(native.error))
  if not path then
    return nil, native.error_message()
  end
  return path
end

---@return string?
function files.program_path()
  return native.take_string(C.files_program_path())
end

---@return string?
function files.home_folder()
  return native.take_string(C.files_home_folder())
end

---Where programs keep this user's saves and settings.
---@return string?
function files.data_folder()
  return native.take_string(C.files_data_folder())
end

return files
