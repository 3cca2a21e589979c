-- Fragment shaders from files. Each is compiled when it is first drawn with, and again after an
-- edit. One that does not compile is treated like a script that does not: the old version runs on.
local assets = require("retrace.features.display.assets")
local canvas = require("retrace.features.display.canvas")
local faults = require("retrace.base.faults")
local files = require("retrace.base.files")
local native = require("retrace.base.native")
local project = require("retrace.project.project")
local session = require("retrace.core.session")
local tables = require("retrace.base.tables")
local uniforms = require("retrace.features.display.uniforms")

local C = native.C

---@class retrace.Shader
---@field file string
---@field is_current boolean
---@field program? any a `Shader *`
---@field uniforms retrace.Uniform[]
---@field words table<string, true> all that its source has, and the unknown names warned of

local shaders = {}

local LARGEST_SOURCE = 1024 * 1024

---@type table<string, retrace.Shader>
local known = {}

---The first error in a driver's log, as "file:line: message". Each driver has its own form.
---@param file string
---@param driver_log string
---@return string
local function explain(file, driver_log)
  local first = driver_log:match("[^\n]*[Ee][Rr][Rr][Oo][Rr][^\n]*") or driver_log
  if first:find("unresolved reference to function `effect'", 1, true) then
    return file .. ": the shader must define vec4 effect(vec2 uv, vec4 color)"
  end
  for _, form in ipairs({
    "^%d+:(%d+)%(%d+%): (.*)",
    "^%d+%((%d+)%) : (.*)",
    "^ERROR: %d+:(%d+): (.*)",
  }) do
    local line, message = first:match(form)
    if line then
      return ("%s:%s: %s"):format(file, line, (message:gsub("^error: ", "")))
    end
  end
  return ("%s: %s"):format(file, first)
end

---@param source string
---@return string source with spaces in place of its comments, and so with the same lines
local function without_comments(source)
  local parts, at = {}, 1
  while true do
    local start = source:find("/[/*]", at)
    local is_block = start and source:sub(start + 1, start + 1) == "*"
    local _, stop = source:find(is_block and "*/" or "\n", (start or #source) + 2, true)
    if not (start and stop) then
      return table.concat(parts) .. source:sub(at)
    end
    parts[#parts + 1] = source:sub(at, start - 1) .. source:sub(start, stop):gsub("[^\n]", " ")
    at = stop + 1
  end
end

---An #extension must come before the runtime's own declarations, with any #if that is round it.
---@param source string
---@return string head up to the last of them
---@return string body
local function split_head(source)
  local depth, is_unfinished, line_count, head_lines, head_size = 0, false, 0, 0, 0
  for line, after in source:gmatch("([^\n]*)\n?()") do
    local directive = line:match("^%s*#%s*(%a+)") or ""
    depth = depth + (directive:find("^if") and 1 or directive == "endif" and -1 or 0)
    line_count, is_unfinished = line_count + 1, is_unfinished or directive == "extension"
    if is_unfinished and depth == 0 then
      is_unfinished, head_lines, head_size = false, line_count, after - 1
    end
  end
  local head, body = source:sub(1, head_size), source:sub(head_size + 1)
  return "#line 1\n" .. head .. "\n", ("#line %d\n"):format(head_lines + 1) .. body
end

---@param renderer any
---@param file string a project path
---@return any program a `Shader *`, or nil
---@return string? problem
---@return string? source without its comments
function shaders.compile(renderer, file)
  local path, problem = project.find(file)
  if not path then
    return nil, problem
  end
  local source, reason = files.read_text(path, LARGEST_SOURCE)
  if not source then
    return nil, ("cannot read %s: %s"):format(file, reason)
  end
  -- The runtime supplies the version, and some drivers refuse other scripts even in comments.
  source = source:gsub("\r\n?", "\n"):gsub("#version[^\n]*", ""):gsub("[%z\128-\255]", " ")
  source = without_comments(source)
  local head, body = split_head(source)
  local program = C.shader_create(renderer, head, body, native.error)
  if program == nil then
    return nil, explain(file, native.error_message())
  end
  return program, nil, source
end

---@param shader retrace.Shader
local function unload(shader)
  if shader.program then
    C.shader_destroy(shader.program)
  end
  shader.program, shader.uniforms = nil, {}
end

---@param shader retrace.Shader
local function rebuild(shader)
  shader.is_current = true
  local program, problem, source = shaders.compile(canvas.renderer, shader.file)
  if program then
    unload(shader)
    shader.program, shader.uniforms = program, uniforms.of(program)
    shader.words = tables.set_of_words((assert(source):gsub("[^%w_]", " ")))
    faults.withdraw(shader.file)
  elseif session.is_development then
    faults.post(shader.file, problem --[[@as string]])
  else
    faults.report({
      message = problem --[[@as string]],
    })
  end
end

---Makes a shader ready to draw with in this frame.
---@param name string an asset's name
---@param values? table<string, any> for its uniforms
---@return any program a `Shader *`, or nil if there is no good version
function shaders.prepare(name, values)
  known[name] = known[name]
    or { file = assets.file_of(name), is_current = false, uniforms = {}, words = {} }
  local shader = known[name]
  if not shader.is_current then
    rebuild(shader)
  end
  if shader.program then
    uniforms.send(shader, values)
  end
  return shader.program
end

---Frees every program, before the renderer goes.
function shaders.unload_all()
  for _, shader in next, known do
    unload(shader)
  end
  known = {}
end

---Has a shader compiled again when it is next used.
---@param file string a project path that has changed on disk
function shaders.reload(file)
  for _, shader in next, known do
    shader.is_current = shader.is_current and shader.file ~= file
  end
end

return shaders
