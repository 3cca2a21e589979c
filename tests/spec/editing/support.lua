-- A project in a temporary folder, for specs that edit and save its files.
local document = require("retrace.scene.document")
local files = require("retrace.base.files")
local json = require("retrace.base.json")
local plain = require("retrace.core.schema.plain")
local play = require("retrace.testing")
local project = require("retrace.project.project")
local reload = require("retrace.app.reload")
local saving = require("retrace.tools.editing.saving")
local values = require("retrace.tools.editing.values")

local support = {}

local folder, root

function support.write(file, text)
  assert(files.write(folder .. "/" .. file, text))
end

function support.read(file)
  return files.read(folder .. "/" .. file)
end

function support.open(texts)
  root, folder = project.root, assert(files.make_temporary_folder())
  for file, text in pairs(texts) do
    support.write(file, text)
  end
  project.open(folder)
  play.load("main")
end

function support.close()
  play.load({ objects = {} })
  for file in pairs(require("retrace.project.modules").loaded) do
    require("retrace.project.modules").loaded[file] = nil
  end
  require("tests.spec.reload.forget_behaviours")()
  project.open(root)
  files.remove_tree(folder)
end

function support.replaced(text, old, new)
  local from, to = text:find(old, 1, true)
  assert(from, old)
  return text:sub(1, from - 1) .. new .. text:sub(to + 1)
end

-- Changes a file as a text editor would, and has the game reload it.
function support.edit(file, old, new)
  support.write(file, support.replaced(support.read(file), old, new))
  reload.files({ file })
end

function support.set(path, text)
  assert(values.set_path(path, text))
end

function support.save(destination)
  local refused = saving.save(destination).refused
  assert(not refused[1], refused[1])
  assert(not saving.pending()[1], "something is still unsaved")
end

-- Every property of the living objects, in the order of the scene's tree, and its settings.
function support.shown()
  local lines = { json.encode(plain.to_json(require("retrace.scene.settings").current)) }
  local function visit(owner, depth)
    for _, entry in ipairs(owner.children) do
      local object = document.living(entry)
      if object then
        assert(object.parent == document.living(entry.parent))
        local shown = require("retrace.core.snapshot").object(object)
        local pose = plain.to_json({ object.position, object.angle, object.scale })
        local text = json.encode({ pose, shown.components }):gsub('"[%w_]+":null,', "")
        table.insert(lines, ("%d %s %s"):format(depth, object.name, text))
        visit(entry, depth + 1)
      end
    end
  end
  visit(document.current, 0)
  return lines
end

return support
