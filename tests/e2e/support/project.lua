-- A project in a temporary folder, and the real binary run from inside it.
-- The binary gets a data folder of its own, no sound device, and no display unless the command has
-- a `screen`.
local process = require("tests.e2e.support.process")
local system = require("tests.e2e.support.system")

local Project = {}
Project.__index = Project

-- files maps paths to contents. A table is written as JSON.
function Project.new(files, folder_name)
  local home = system.temporary_folder()
  local self = setmetatable({
    folder = home .. "/" .. (folder_name or "game"),
    data = home .. "/data",
  }, Project)
  system.make_folders(self.folder)
  system.make_folders(self.data)
  for path, contents in pairs(files or {}) do
    self:write(path, contents)
  end
  return self
end

function Project:path(path)
  return self.folder .. "/" .. path
end

function Project:read(path)
  return system.read(self:path(path))
end

function Project:exists(path)
  return system.exists(self:path(path))
end

-- Truncates the file and writes it in place.
function Project:write(path, contents)
  if type(contents) == "table" then
    contents = require("retrace").json.encode(contents)
  end
  system.write(self:path(path), contents)
end

-- Writes a new file and renames it over the old, so that no reader sees half of it.
function Project:save(path, contents)
  self:write(path .. ".new", contents)
  assert(os.rename(self:path(path .. ".new"), self:path(path)))
end

-- Saves the file with its first occurrence of `old` changed to `new`.
function Project:edit(path, old, new)
  local text = self:read(path)
  local first, last = text:find(old, 1, true)
  assert(first, path .. " does not contain: " .. old)
  self:save(path, text:sub(1, first - 1) .. new .. text:sub(last + 1))
end

function Project:remove(path)
  system.remove(self:path(path))
end

-- Turns retrace's arguments into a whole command. `program` stands in for the binary.
function Project:command(arguments)
  local command = { arguments.program or system.binary, unpack(arguments) }
  command.cwd = arguments.cwd or self.folder
  command.seconds = arguments.seconds
  command.env = {
    DISPLAY = arguments.screen and arguments.screen.display or false,
    WAYLAND_DISPLAY = false,
    SDL_AUDIODRIVER = "dummy",
    RETRACE_DATA = self.data,
  }
  for name, value in pairs(arguments.env or {}) do
    command.env[name] = value
  end
  return command
end

function Project:start(arguments)
  return process.start(self:command(arguments))
end

function Project:run(arguments)
  return process.run(self:command(arguments))
end

function Project:output(arguments)
  return process.output(self:command(arguments))
end

return Project
