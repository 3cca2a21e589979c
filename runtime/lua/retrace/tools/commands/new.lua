-- retrace new
local embedded = require("retrace.embedded")
local files = require("retrace.base.files")
local json = require("retrace.base.json")
local log = require("retrace.base.log")
local output = require("retrace.tools.cli.output")
local paths = require("retrace.base.paths")
local project = require("retrace.project.project")
local programs = require("retrace.base.programs")

-- A fresh clone often has these already, and the project works with the user's own.
local MAY_EXIST = { ["README.md"] = true, [".gitignore"] = true, [".vscode/settings.json"] = true }

---The template's files, with the game's title filled in.
---@param title string
---@return table<string, string> texts by path
local function template(title)
  local texts = {}
  for path, text in pairs(embedded) do
    local file = path:match("^retrace/tools/template/(.*)")
    if file then
      texts[file] = text
    end
  end
  local ok, quoted = pcall(json.encode, title) -- a folder's name need not be UTF-8
  texts["assets/project.json"] = texts["assets/project.json"]:gsub('"My game"', function()
    return ok and quoted
  end)
  return texts
end

---Whether something other than a folder is there.
---@param path string
---@return boolean
local function blocks_folder(path)
  local kind = files.kind(path)
  return kind ~= nil and kind ~= "folder"
end

---Takes out of `texts` the files that are kept as they are.
---@param folder string
---@param texts table<string, string>
---@return string? path of something that is in the way
local function find_obstacle(folder, texts)
  for path in pairs(texts) do
    if files.kind(folder .. "/" .. path) then
      if not MAY_EXIST[path] then
        return path
      end
      texts[path] = nil
    end
    local parent = paths.folder_of(path)
    while parent ~= "." do
      if blocks_folder(folder .. "/" .. parent) then
        return parent
      end
      parent = paths.folder_of(parent)
    end
  end
  return files.kind(folder .. "/.retrace") and ".retrace"
end

---@param arguments string[]
---@param values table<string, any>
---@return integer
local function run(arguments, values)
  local folder = paths.absolute(arguments[1])
  local texts = template(paths.name_of(folder))
  local obstacle = find_obstacle(folder, texts)
  if obstacle or blocks_folder(folder) then
    local path = obstacle and arguments[1] .. "/" .. obstacle or arguments[1]
    log.error(path .. " already exists, and nothing is ever overwritten; choose another folder")
    return 1
  elseif not output.write_all(folder, texts) then
    return 1
  end
  project.open(folder)
  local status = require("retrace.tools.commands.editor").run({}, values)
  if status == 0 then
    print(("Made a game. To play it:\n  cd %s\n  retrace run"):format(programs.quote(arguments[1])))
  end
  return status
end

---@type retrace.Command
return {
  summary = "Starts a small playable project, with a spec and editor set-up.",
  arguments = { "DIR" },
  run = run,
}
