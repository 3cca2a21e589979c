-- Files and paths. A failure returns nil and the reason, which does not repeat the path.
local ffi = require("ffi")
local native = require("retrace.base.native")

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
  local ok = C.files_make_folders(files.folder_of(path), native.error)
    and C.files_write(path, contents, #contents, native.error)
  return outcome(ok)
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

---Takes out `.`, `..` and doubled slashes, by the text alone.
---@param path string
---@return string
function files.normalize(path)
  local is_absolute = path:sub(1, 1) == "/"
  local parts = {}
  for part in path:gmatch("[^/]+") do
    if part == ".." and #parts > 0 and parts[#parts] ~= ".." then
      parts[#parts] = nil
    elseif part ~= "." and not (part == ".." and is_absolute) then
      parts[#parts + 1] = part
    end
  end
  if is_absolute then
    return "/" .. table.concat(parts, "/")
  elseif #parts == 0 then
    return "."
  end
  return table.concat(parts, "/")
end

---@param path string
---@param base? string what a relative path starts from; by default the working directory
---@return string
function files.absolute(path, base)
  if path:sub(1, 1) == "/" then
    return files.normalize(path)
  end
  return files.normalize((base or files.real_path(".") or "") .. "/" .. path)
end

---@param path string
---@return string
function files.folder_of(path)
  local folder = path:match("^(.*)/[^/]*$")
  if folder == "" then
    return "/"
  end
  return folder or "."
end

---The path as seen from a folder, or nil if it is not inside it.
---@param path string
---@param folder string
---@return string?
function files.relative(path, folder)
  local prefix = folder:gsub("/$", "") .. "/"
  if path:sub(1, #prefix) ~= prefix then
    return nil
  end
  return path:sub(#prefix + 1)
end

return files
