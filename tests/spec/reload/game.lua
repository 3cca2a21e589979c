-- A project in a temporary folder, which a spec edits while it runs.
local faults = require("retrace.base.faults")
local files = require("retrace.base.files")
local forget_behaviours = require("tests.spec.reload.forget_behaviours")
local log = require("retrace.base.log")
local modules = require("retrace.project.modules")
local paths = require("retrace.base.paths")
local project = require("retrace.project.project")
local reload = require("retrace.app.reload")
local sources = require("retrace.project.sources")
local tables = require("retrace.base.tables")

local game = { said = "" }

local home, note, folder, globals = project.root, log.note, nil, nil

local function write(scripts)
  local written = {}
  for name, text in pairs(scripts) do
    table.insert(written, "scripts/" .. name .. ".lua")
    assert(files.write(folder .. "/" .. written[#written], text))
  end
  return written
end

local function forget()
  modules.forget()
  sources.forget()
  forget_behaviours()
end

-- Scripts are given as text by name.
function game.open(scripts)
  folder, globals, game.said = assert(files.make_temporary_folder()), tables.copy(_G), ""
  write(scripts)
  project.open(folder)
  forget()
  function log.note(message)
    game.said = game.said .. message .. "\n"
  end
end

function game.close()
  files.remove_tree(folder) -- first, so that no broken file stays pending
  reload.files(tables.keys(sources.accepted))
  log.note, faults.notices = note, {}
  project.open(home)
  tables.refill(_G, globals)
  forget()
end

function game.save(scripts)
  reload.files(write(scripts))
end

-- Saves a file that is not a script.
function game.save_file(file, text)
  assert(files.make_folders(paths.folder_of(folder .. "/" .. file)))
  assert(files.write(folder .. "/" .. file, text))
  reload.files({ file })
end

-- Saves scripts with a pattern replaced.
function game.edit(names, pattern, replacement)
  local scripts = {}
  for name in names:gmatch("%S+") do
    scripts[name] = files.read(folder .. "/scripts/" .. name .. ".lua"):gsub(pattern, replacement)
  end
  game.save(scripts)
end

return game
