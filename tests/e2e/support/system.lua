-- The few things that tests need from the system: clocks, waiting, files and temporary folders.
-- Nothing here goes through a shell, so a path may hold any character.
local ffi = require("ffi")
local lfs = require("lfs")

-- Declared under names of their own, which cannot clash with the runtime's declarations.
ffi.cdef([[
  int test_clock_gettime(int clock, long *time) __asm__("clock_gettime");
  int test_usleep(unsigned microseconds) __asm__("usleep");
  char *test_mkdtemp(char *pattern) __asm__("mkdtemp");
]])

local CLOCK_MONOTONIC = 1
local POLL_SECONDS = 0.005

local system = {}

-- Far longer than anything should take, so that a busy machine fails no test.
system.PATIENCE = 60

-- Specs use this file on Windows too, where it can only be running inside Retrace.
local on_windows = ffi.os == "Windows"

function system.now()
  if on_windows then
    return require("system").monotime()
  end
  local time = ffi.new("long[2]")
  ffi.C.test_clock_gettime(CLOCK_MONOTONIC, time)
  return tonumber(time[0]) + tonumber(time[1]) * 1e-9
end

function system.sleep(seconds)
  if on_windows then
    require("system").sleep(seconds)
  else
    ffi.C.test_usleep(seconds * 1e6)
  end
end

-- Returns the condition's first true value, or nil when the seconds have passed without one.
function system.poll(condition, seconds)
  local deadline = system.now() + (seconds or system.PATIENCE)
  local pause = POLL_SECONDS
  repeat
    local value = condition()
    if value then
      return value
    end
    system.sleep(pause)
    pause = math.min(pause * 1.2, 10 * POLL_SECONDS)
  until system.now() > deadline
  return nil
end

-- Like poll, but raises, naming what it waited for.
function system.wait_until(what, condition, seconds)
  return system.poll(condition, seconds) or error("gave up waiting until " .. what, 2)
end

-- The self-contained builds, which run the specs on Windows, cannot look at a link itself.
local link_attributes = on_windows and lfs.attributes or lfs.symlinkattributes

function system.exists(path)
  return link_attributes(path, "mode") ~= nil
end

function system.read(path)
  local file = assert(io.open(path, "rb"))
  local bytes = file:read("*a")
  file:close()
  return bytes
end

function system.make_folders(path)
  if not system.exists(path) then
    system.make_folders(path:match("^(.+)/") or ".")
    assert(lfs.mkdir(path))
  end
end

-- Truncates and writes in place, making the folders on the way.
function system.write(path, bytes)
  system.make_folders(path:match("^(.+)/") or ".")
  local file = assert(io.open(path, "wb"))
  assert(file:write(bytes))
  file:close()
end

-- The sorted names in a folder.
function system.list(folder)
  local names = {}
  for name in lfs.dir(folder) do
    if name ~= "." and name ~= ".." then
      table.insert(names, name)
    end
  end
  table.sort(names)
  return names
end

-- Removes a file or a whole folder. Links are removed, never followed.
function system.remove(path)
  if link_attributes(path, "mode") == "directory" then
    for _, name in ipairs(system.list(path)) do
      system.remove(path .. "/" .. name)
    end
  end
  os.remove(path)
end

local cleanups = {}

-- Has the function run by the next system.cleanup.
function system.defer(cleanup)
  table.insert(cleanups, cleanup)
end

-- Ends the processes and removes the folders made since the last call, the newest first.
function system.cleanup()
  while #cleanups > 0 do
    table.remove(cleanups)()
  end
end

local function make_temporary_folder()
  if on_windows then
    return assert(require("retrace.base.files").make_temporary_folder())
  end
  local pattern = (os.getenv("TMPDIR") or "/tmp") .. "/retrace-test-XXXXXX"
  local buffer = ffi.new("char[?]", #pattern + 1, pattern)
  assert(ffi.C.test_mkdtemp(buffer) ~= nil, "cannot make the folder " .. pattern)
  return ffi.string(buffer)
end

-- A new empty folder, which lasts until system.cleanup.
function system.temporary_folder()
  local folder = make_temporary_folder()
  system.defer(function()
    system.remove(folder)
  end)
  return folder
end

-- The checkout, from which tests and benchmarks are run, and the binary under test.
system.root = lfs.currentdir()
system.binary = os.getenv("RETRACE_BINARY")
  or on_windows and require("retrace.base.files").program_path()
  or lfs.symlinkattributes("/proc/self/exe", "target")

return system
