-- Writes a packed game's folder and its archive. Both are built beside their places and moved there
-- last, so that a failure leaves an earlier pack as it was.
local files = require("retrace.base.files")
local paths = require("retrace.base.paths")
local tables = require("retrace.base.tables")

local LARGEST_FILE = 1024 * 1024 * 1024

---@param packed retrace.PackContents
---@param path string
---@param folder string
---@param archive retrace.Archive
---@return string? problem
local function add_file(packed, path, folder, archive)
  ---@type string?, string?
  local bytes, reason = packed.texts[path], nil
  if not bytes then
    bytes, reason = files.read(packed.copies[path], LARGEST_FILE)
  end
  if not bytes then
    return ("cannot copy %s: %s"):format(packed.copies[path], reason)
  end
  local destination, is_program = folder .. "/" .. path, packed.programs[path] or false
  local ok
  ok, reason = files.write(destination, bytes)
  if ok and is_program then
    reason = select(2, files.make_executable(destination))
  end
  reason = reason or archive.add(paths.name_of(folder) .. "/" .. path, bytes, is_program)
  return reason and ("cannot write %s: %s"):format(path, reason)
end

---@param packed retrace.PackContents
---@param target retrace.PackTarget
---@param folder string
---@return string? problem
local function build(packed, target, folder)
  local _, failure = files.make_folders(folder)
  local file, refusal = io.open(folder .. target.extension, "wb")
  if not file then
    return ("cannot write %s: %s"):format(folder, failure or refusal)
  end
  local archive = target.archive(function(bytes)
    failure = failure or select(2, file:write(bytes))
  end)
  local problem
  for _, path in ipairs(tables.keys(tables.copy(packed.copies, packed.texts))) do
    problem = problem or add_file(packed, path, folder, archive)
  end
  archive.finish()
  local _, closing_failure = file:close()
  failure = failure or closing_failure
  return problem or failure and ("cannot write the archive: %s"):format(failure)
end

---Files of the user's own in an earlier pack's folder stay there.
---@param folder string the finished game's
---@param out string
---@param extension string
---@return string? problem
local function move_into_place(folder, out, extension)
  local _, reason = files.make_folders(out)
  for _, name in ipairs(files.list(folder) or {}) do
    reason = reason or select(2, files.remove_tree(out .. "/" .. name))
    reason = reason or select(2, files.rename(folder .. "/" .. name, out .. "/" .. name))
  end
  reason = reason or select(2, files.rename(folder .. extension, out .. extension))
  return reason and ("cannot write %s: %s"):format(out, reason)
end

---@param packed retrace.PackContents
---@param target retrace.PackTarget
---@param out string absolute
---@return string? problem
return function(packed, target, out)
  local name = paths.name_of(out)
  local staging = paths.absolute(("./.%s.packing"):format(name), paths.folder_of(out))
  local folder = staging .. "/" .. name
  files.remove_tree(staging)
  local problem = build(packed, target, folder) or move_into_place(folder, out, target.extension)
  files.remove_tree(staging)
  return problem
end
