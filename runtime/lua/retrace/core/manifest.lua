-- assets/project.json: the title, the first scene and the input actions.
local bindings = require("retrace.core.bindings")
local files = require("retrace.base.files")
local input = require("retrace.core.input")
local json = require("retrace.base.json")
local project = require("retrace.project.project")
local schema = require("retrace.core.schema")
local sources = require("retrace.project.sources")
local tables = require("retrace.base.tables")
local wording = require("retrace.base.wording")

local manifest = {}

manifest.FILE = "assets/project.json"

manifest.schema = schema.new({
  ["$schema"] = { type = "string", optional = true, doc = "Where editors find the JSON Schema" },
  format = { default = 1, type = "integer", doc = "The version of this file's format" },
  title = { default = "Retrace", doc = "The window's title" },
  icon = {
    type = "string",
    optional = true,
    doc = "A PNG under assets/, for the window and play.exe",
  },
  start = { type = "string", optional = true, doc = "The scene that `retrace run` starts" },
  theme = { default = "default", doc = "How widgets look: a file in assets/themes, such as pixel" },
  language = { default = "en", doc = "The language that others fall back on" },
  window_size = { type = "vec", optional = true, doc = "The size that the window opens at" },
  fullscreen = { default = false, doc = "Whether a packed game, or a --release run, starts so" },
  vsync = { default = true, doc = "Whether frames wait for the screen's refresh" },
  actions = { default = {}, doc = "Names for lists of inputs" },
})

---@class retrace.Manifest
---@field title string
---@field icon? string
---@field start? string
---@field theme string
---@field language string
---@field window_size? retrace.Vec
---@field fullscreen boolean
---@field vsync boolean
---@field actions table<string, string[]>

---@type retrace.Manifest
manifest.values = schema.fill(manifest.schema, {})

---@param actions table
---@return retrace.Problem?
local function actions_problem(actions)
  for name, inputs in pairs(actions) do
    if type(name) ~= "string" or not json.is_array(inputs) then
      local message =
        wording.expected('a name and a list of inputs, as in "jump": ["space"]', inputs)
      return sources.problem(message, "actions", name)
    end
    for index, button in ipairs(inputs) do
      if not input.button_code(button) then
        local message = wording.unknown("input", button, input.codes)
        return sources.problem(message, "actions", name, index)
      end
    end
  end
  return nil
end

---@param raw any
---@return table? checked
---@return retrace.Problem?
local function check(raw)
  local format_problem = type(raw) == "table" and sources.format_problem(raw.format, 1)
  if format_problem then
    return nil, format_problem
  end
  local checked, refusal, key = schema.check(manifest.schema, raw)
  if not checked then
    local message = assert(refusal):gsub("property", "key", 1)
    return nil, sources.problem(message, key)
  end
  return checked, actions_problem(checked.actions or {})
end

---@param source retrace.Source
---@return table? values
---@return string? problem
function manifest.parse(source)
  local raw, message = sources.decode(source)
  if message then
    return nil, message
  end
  local checked, problem = check(raw)
  if problem then
    return nil, sources.explain(problem, source)
  end
  return schema.fill(manifest.schema, checked or {})
end

---@param folder string?
---@return table? values
---@return string? problem
local function read_from(folder)
  local path = folder and folder .. "/project.json"
  if not (path and files.kind(path)) then
    return schema.fill(manifest.schema, {})
  end
  local text, reason = files.read(path)
  if not text then
    return nil, ("cannot read %s: %s"):format(manifest.FILE, reason)
  end
  return manifest.parse({ file = manifest.FILE, path = path, text = text })
end

---Reads the project's file. The stock actions, which stock behaviours use, lie under its own.
---@return true?
---@return string? problem
function manifest.load()
  local own, problem = read_from(project.folders.assets[1])
  if not own then
    return nil, problem
  end
  local library = project.stock()
  local stock = read_from(library and library .. "/assets")
  manifest.values = own
  bindings.set_authored(tables.copy(stock and stock.actions or {}, own.actions))
  return true
end

---The scene to run when none is named.
---@return string
function manifest.first_scene()
  local has_main = files.kind(project.folders.assets[1] .. "/scenes/main.json")
  return manifest.values.start or (has_main and "main" or "hub")
end

---Names this file in a problem with opening the first scene, if its `start` is to blame.
---@param problem string?
---@return string?
function manifest.blame_start(problem)
  if manifest.values.start and problem and problem:find("^unknown scene") then
    return ("%s: start: %s"):format(manifest.FILE, problem)
  end
  return problem
end

return manifest
