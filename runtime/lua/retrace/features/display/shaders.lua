-- Fragment shaders from files. Each is compiled when it is first drawn with, and again after an
-- edit. One that does not compile is treated like a script that does not: the old version runs on.
local assets = require("retrace.project.assets")
local canvas = require("retrace.features.display.canvas")
local faults = require("retrace.base.faults")
local files = require("retrace.base.files")
local native = require("retrace.base.native")
local project = require("retrace.project.project")
local session = require("retrace.core.session")
local shader_source = require("retrace.features.display.shader_source")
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
  source = shader_source.clean(source)
  local head, body = shader_source.split(source)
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
