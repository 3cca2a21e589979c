-- Child processes. A command is a list of arguments, with these optional fields:
--   cwd      the working directory
--   env      variables to change; false unsets one
--   seconds  how long to wait for anything from it
-- Output goes to files, so a child never blocks on a full pipe.
local ffi = require("ffi")
local system = require("tests.e2e.support.system")

ffi.cdef([[
  extern const char **test_environ __asm__("environ");
  int test_actions_init(void *actions) __asm__("posix_spawn_file_actions_init");
  int test_actions_destroy(void *actions) __asm__("posix_spawn_file_actions_destroy");
  int test_actions_chdir(void *actions, const char *path) __asm__("posix_spawn_file_actions_addchdir_np");
  int test_actions_open(void *actions, int descriptor, const char *path, int flags, unsigned mode)
    __asm__("posix_spawn_file_actions_addopen");
  int test_spawn(int *id, const char *file, void *actions, void *attributes, const char **arguments,
    const char **environment) __asm__("posix_spawnp");
  int test_wait4(int id, int *status, int options, long *usage) __asm__("wait4");
  int test_kill(int id, int signal) __asm__("kill");
  const char *test_strerror(int code) __asm__("strerror");
]])
local C = ffi.C

local O_RDONLY, O_WRONLY, WNOHANG = 0, 1, 1
local SIGNALS = { INT = 2, KILL = 9, TERM = 15, CONT = 18, STOP = 19 }

local Process = {}
Process.__index = Process

local function string_array(strings)
  local array = ffi.new("const char *[?]", #strings + 1)
  for index, text in ipairs(strings) do
    array[index - 1] = text
  end
  return array
end

local function environment_with(changes)
  local entries = {}
  local index = 0
  while C.test_environ[index] ~= nil do
    local entry = ffi.string(C.test_environ[index])
    if changes[entry:match("^[^=]*")] == nil then
      table.insert(entries, entry)
    end
    index = index + 1
  end
  for name, value in pairs(changes) do
    if value then
      table.insert(entries, name .. "=" .. value)
    end
  end
  return entries
end

function Process:spawn(cwd)
  local actions = ffi.new("long[32]")
  C.test_actions_init(actions)
  C.test_actions_open(actions, 0, "/dev/null", O_RDONLY, 0)
  for descriptor, stream in ipairs({ "stdout", "stderr" }) do
    local path = self.folder .. "/" .. stream
    system.write(path, "")
    C.test_actions_open(actions, descriptor, path, O_WRONLY, 0)
  end
  if cwd then
    C.test_actions_chdir(actions, cwd)
  end

  local id = ffi.new("int[1]")
  local arguments, environment = string_array(self.arguments), string_array(self.environment)
  local failure = C.test_spawn(id, self.arguments[1], actions, nil, arguments, environment)
  C.test_actions_destroy(actions)
  if failure ~= 0 then
    error("cannot start " .. self.arguments[1] .. ": " .. ffi.string(C.test_strerror(failure)), 0)
  end
  self.id = id[0]
end

function Process:stdout()
  return system.read(self.folder .. "/stdout")
end

function Process:stderr()
  return system.read(self.folder .. "/stderr")
end

-- Once this is false, `status` is the exit status, or 128 plus the signal that ended it.
function Process:running()
  if self.status then
    return false
  end
  local status, usage = ffi.new("int[1]"), ffi.new("long[18]") -- a struct rusage
  if C.test_wait4(self.id, status, WNOHANG, usage) ~= self.id then
    return true
  end
  local signal = status[0] % 128
  self.status = signal == 0 and math.floor(status[0] / 256) or 128 + signal
  self.cpu_seconds = tonumber(usage[0] + usage[2]) + tonumber(usage[1] + usage[3]) * 1e-6
  self.peak_bytes = tonumber(usage[4]) * 1024
  return false
end

-- Raises, with all that the process has printed.
function Process:fail(problem)
  local state = self:running() and "still running" or "exit status " .. self.status
  local command = table.concat(self.arguments, " ")
  local report = "%s\n%s (%s)\n-- stdout:\n%s\n-- stderr:\n%s"
  error(report:format(problem, command, state, self:stdout(), self:stderr()), 3)
end

-- Returns the condition's first true value. Raises if the process ends or time runs out first.
function Process:wait_until(what, condition)
  local value
  system.poll(function()
    local running = self:running()
    value = condition()
    return value or not running
  end, self.seconds)
  return value or self:fail("gave up waiting until " .. what)
end

function Process:search(pattern, plain)
  for _, stream in ipairs({ "stdout", "stderr" }) do
    local output = self[stream](self)
    local found = { output:find(pattern, self.searched[stream] + 1, plain) }
    if found[1] then
      self.searched[stream] = found[2]
      return { unpack(found, 3) }
    end
  end
  return nil
end

-- Waits for the exact text, on stdout or stderr, later than what the last wait found there.
function Process:wait_for(text)
  self:wait_until("it prints: " .. text, function()
    return self:search(text, true)
  end)
end

-- The same for a Lua pattern. Returns its captures.
function Process:wait_for_match(pattern)
  return unpack(self:wait_until("it prints a match for: " .. pattern, function()
    return self:search(pattern, false)
  end))
end

-- Makes later waits ignore what is on stdout so far.
function Process:skip_stdout()
  self.searched.stdout = #self:stdout()
end

function Process:signal(name)
  if self:running() then
    C.test_kill(self.id, SIGNALS[name])
  end
end

-- Waits for the end, and returns {status, stdout, stderr, cpu_seconds, peak_bytes}.
function Process:wait()
  self:wait_until("it ends", function()
    return self.status
  end)
  local stderr = self:stderr()
  -- A sanitizer exits with 1, which a test of a failure could take for the failure it expects.
  if stderr:find("SUMMARY: %a+Sanitizer") then
    self:fail("a sanitizer found a fault")
  end
  return {
    status = self.status,
    stdout = self:stdout(),
    stderr = stderr,
    cpu_seconds = self.cpu_seconds,
    peak_bytes = self.peak_bytes,
  }
end

-- Sends a signal (TERM unless named), then waits as above.
function Process:stop(signal)
  self:signal(signal or "TERM")
  return self:wait()
end

local process = {}

-- Starts the command. It is killed by system.cleanup at the latest.
function process.start(command)
  local child = setmetatable({
    arguments = {},
    environment = environment_with(command.env or {}),
    seconds = command.seconds,
    folder = system.temporary_folder(),
    searched = { stdout = 0, stderr = 0 },
  }, Process)
  for index, argument in ipairs(command) do
    child.arguments[index] = tostring(argument)
  end
  child:spawn(command.cwd)
  system.defer(function()
    child:signal("KILL")
    system.poll(function()
      return not child:running()
    end)
  end)
  return child
end

function process.run(command)
  return process.start(command):wait()
end

-- Runs a command that must succeed, and returns its stdout.
function process.output(command)
  local child = process.start(command)
  local result = child:wait()
  if result.status ~= 0 then
    child:fail("the command failed")
  end
  return result.stdout
end

return process
