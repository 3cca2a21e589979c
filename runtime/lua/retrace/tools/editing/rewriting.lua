-- Replaces the text of one of the game's files. One that came with Retrace is copied into the project.
local ffi = require("ffi")
local files = require("retrace.base.files")
local native = require("retrace.base.native")
local paths = require("retrace.base.paths")
local project = require("retrace.project.project")

local C = native.C

local rewriting = {}

---Edits a file's bytes as UTF-8, and gives them back in their own encoding. A failure raises.
---@param bytes string
---@param edit fun(text: string): string
---@return string
function rewriting.as_text(bytes, edit)
  local result, encoding = native.new("Bytes"), ffi.new("TextEncoding[1]")
  if C.text_decode_data(bytes, #bytes, result, encoding, native.error) then
    local text = edit(native.take_string(result.data, result.size) or "")
    if C.text_encode(text, #text, encoding[0], result, native.error) then
      return native.take_string(result.data, result.size) or ""
    end
  end
  error(native.error_message(), 0)
end

---@param file string a project path, or an absolute one
---@return string path
local function destination(file)
  local path = paths.is_absolute(file) and file or project.lookup(file)
  if not path or project.is_stock(path) then
    return paths.absolute(file, project.root)
  end
  return path
end

---The file's bytes as they are now.
---@param file string
---@return string?
---@return string? problem
function rewriting.read(file)
  local path, problem = project.find(file)
  if paths.is_absolute(file) then
    path = file
  elseif file:find("%.lua$") then
    path = project.lookup(file)
  end
  if not path then
    return nil, problem
  end
  local text, reason = files.read(path)
  return text, reason and ("cannot read %s: %s"):format(file, reason)
end

---@param file string
---@param text string
---@return string? path that was written
---@return string? problem
function rewriting.write(file, text)
  local path = destination(file)
  if files.is_read_only(path) then
    return nil, ("%s is read-only; make it writable, and save again"):format(file)
  end
  local _, reason = files.write(path, text)
  if reason then
    return nil, ("cannot write %s: %s"):format(path, reason)
  end
  return path
end

return rewriting
