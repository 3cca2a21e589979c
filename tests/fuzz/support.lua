-- What the Lua fuzz targets share. They run in an empty project of their own, over the stock library.
local files = require("retrace.base.files")
local log = require("retrace.base.log")
local paths = require("retrace.base.paths")
local project = require("retrace.project.project")
local sources = require("retrace.project.sources")

local fuzz = {}

local root = project.data_folder() .. "/game"
assert(files.make_folders(root))
project.open(root)

-- Writes a file in place, without the wait for the disk, and returns its path.
function fuzz.write(path, contents)
  path = paths.absolute(path, project.root)
  assert(files.make_folders(paths.folder_of(path)))
  local file = assert(io.open(path, "wb"))
  file:write(contents)
  file:close()
  sources.accepted[project.name_of(path)] = nil
  return path
end

local FAULTS = { "attempt to ", "bad argument", "cannot convert", "retrace/[%w_/]+%.lua:%d+:" }

-- A refusal may be any message but one of Lua's own, or one from a line of the runtime. The fuzzer
-- learns those words, and a refusal quotes the input, so words that are in the input do not count.
local function is_fault(message, input)
  for _, pattern in ipairs(FAULTS) do
    if message:find(pattern) and not input:find(pattern) then
      return true
    end
  end
  return false
end

local broken

-- An assert that cannot be taken for the refusal of an input. It ends the work on that input.
function fuzz.require(condition, message)
  if not condition then
    local place = debug.getinfo(2, "Sl")
    broken = ("%s:%d: %s"):format(place.short_src, place.currentline, message or "does not hold")
    error(broken, 0)
  end
  return condition
end

-- Gives `try` each input, for ever. With FUZZ_KEEP_GOING set, a fault is only printed, once.
-- `excused` is a pattern for messages that are no fault.
function fuzz.run(try, excused)
  local seen, current = {}, ""
  local function judge(message)
    if excused and message:find(excused) then
      return nil
    end
    local place = message:match("[%w_/]+%.lua:%d+") or message
    if (message == broken or is_fault(message, current)) and not seen[place] then
      seen[place] = true
      return message
    end
  end
  local fault
  function log.warn(message)
    fault = fault or judge(message)
  end
  log.error = log.warn
  jit.off()
  assert(package.loadlib("", "fuzz_run"))(function(input)
    fault, current = nil, input
    local ok, thrown = pcall(try, input)
    fault = fault or (not ok and judge(tostring(thrown)))
    if fault and os.getenv("FUZZ_KEEP_GOING") then
      io.stderr:write("FAULT ", fault, "\nINPUT ", input, "\n")
    elseif fault then
      error(fault, 0)
    end
  end)
end

return fuzz
