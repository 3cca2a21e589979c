-- A dialog for choosing a stage file anywhere on the machine.
local colors = require("connect.colors")
local rt = require("retrace")

---@class connect.Chooser plain data
---@field verb "Open"|"Save"
---@field folder string absolute
---@field name string as typed; it may be a path of its own
---@field entries string[] folders, which end in a slash, and then stage files
---@field fresh boolean until it has been shown
---@field problem? string

local choosers = {}

-- The absolute path that some typed text means, with no `.` or `..` left in it.
local function resolve(folder, typed)
  if typed == "~" or typed:sub(1, 2) == "~/" then
    typed = rt.files.home() .. typed:sub(2)
  end
  return rt.files.absolute(typed == "" and "." or typed, folder)
end

local function enter(chooser, folder)
  local names, problem = rt.files.list(folder)
  chooser.problem = problem
  if not names then
    return false
  end
  local is_root = resolve(folder, "..") == folder
  chooser.folder, chooser.entries = folder, is_root and {} or { "../" }
  for _, pattern in ipairs({ "^[^.].*/$", "^[^.].*%.json$" }) do
    for _, name in ipairs(names) do
      if name:lower():match(pattern) then
        table.insert(chooser.entries, name)
      end
    end
  end
  return true
end

---@param verb "Open"|"Save"
---@param folder string where to start; the project's stages, if that cannot be listed
---@param name? string
---@return connect.Chooser
function choosers.new(verb, folder, name)
  local chooser = { verb = verb, folder = "/", name = name or "", entries = {}, fresh = true }
  local stages = rt.files.project() .. "/assets/stages"
  if (folder ~= "" and enter(chooser, folder)) or enter(chooser, stages) then
    return chooser
  elseif verb == "Save" then -- which makes the folder
    chooser.folder, chooser.entries, chooser.problem = stages, { "../" }, nil
  else
    enter(chooser, rt.files.project())
  end
  return chooser
end

-- A typed folder is entered. Otherwise this returns the file's path.
local function submit(chooser)
  local path = resolve(chooser.folder, chooser.name:match("^%s*(.-)%s*$"))
  if rt.files.list(path) then
    chooser.name = ""
    enter(chooser, path)
    return nil
  end
  local as_typed = path:lower():match("%.json$") or chooser.verb == "Open" and rt.files.exists(path)
  return as_typed and path or path .. ".json"
end

local function list_entries(chooser)
  local clicked
  rt.ui.list("Files", #chooser.entries, { height = 270 }, function(index)
    local entry = chooser.entries[index]
    if rt.ui.button(entry, { flat = true, align = "left", selected = entry == chooser.name }) then
      clicked = entry
    end
  end)
  if clicked and clicked:sub(-1) == "/" then
    enter(chooser, resolve(chooser.folder, "./" .. clicked))
  elseif clicked then
    chooser.name = clicked
  end
end

---Shows the dialog for one tick. If the file will not do, set `problem` and go on showing it.
---@param chooser connect.Chooser
---@return string? path once one is chosen
---@return boolean cancelled
function choosers.show(chooser)
  local path, cancelled = nil, false
  local place = { x = 640, y = 360, anchor = { 0.5, 0.5 }, width = 620, modal = true }
  rt.ui.panel(chooser.verb .. " a stage", place, function()
    rt.ui.label(chooser.folder, { color = colors.dim, wrap = true })
    list_entries(chooser)
    local name, _, submitted = rt.ui.text_field(
      "File",
      chooser.name,
      { focus = chooser.fresh, hide_label = true, placeholder = "A file name or a path" }
    )
    chooser.name, chooser.fresh = name, false
    if chooser.problem then
      rt.ui.label(chooser.problem, { color = colors.coral, wrap = true })
    end
    rt.ui.row(2, function()
      cancelled = rt.ui.button("Cancel", { shortcut = "escape" })
      local pressed =
        rt.ui.button(chooser.verb .. " file", { primary = true, disabled = name == "" })
      path = (pressed or submitted) and submit(chooser) or nil
    end)
  end)
  return path, cancelled
end

return choosers
