-- Fragment shaders from files. Each is compiled when it is first drawn with, and again after an
-- edit. One that does not compile is treated like a script that does not: the old version runs on.
local assets = require("retrace.features.display.assets")
local canvas = require("retrace.features.display.canvas")
local color = require("retrace.base.color")
local faults = require("retrace.base.faults")
local files = require("retrace.base.files")
local log = require("retrace.base.log")
local native = require("retrace.base.native")
local project = require("retrace.project.project")
local session = require("retrace.core.session")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

local C = native.C

---@class retrace.Shader
---@field file string
---@field is_current boolean
---@field program? any a `Shader *`
---@field sizes table<string, integer> how many numbers each uniform holds
---@field sent table<string, number[]> the values that the program has now

local shaders = {}

local LARGEST_SOURCE = 1024 * 1024
local ZEROS = { 0, 0, 0, 0 }

---@type table<string, retrace.Shader>
local known = {}
local floats = native.new("float[4]")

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
  local program = C.shader_create(renderer, source, native.error)
  if program == nil then
    return nil, explain(file, native.error_message())
  end
  return program
end

---@param shader retrace.Shader
local function unload(shader)
  if shader.program then
    C.shader_destroy(shader.program)
  end
  shader.program, shader.sizes, shader.sent = nil, {}, {}
end

---@param shader retrace.Shader
local function rebuild(shader)
  shader.is_current = true
  local program, problem = shaders.compile(canvas.renderer, shader.file)
  if program then
    unload(shader)
    shader.program = program
    faults.withdraw(shader.file)
  elseif session.is_development then
    faults.post(shader.file, problem --[[@as string]])
  else
    faults.report({
      message = problem --[[@as string]],
    })
  end
end

---@param value any
---@return number[]?
local function numbers_of(value)
  if type(value) == "number" or type(value) == "boolean" then
    return { tonumber(value) or (value and 1 or 0), 0, 0, 0 }
  elseif vec.is(value) then
    return { value.x, value.y, value.z, 0 }
  end
  local list = color.convert(value) or (type(value) == "table" and value)
  if not list or type(list[1]) ~= "number" then
    return nil
  end
  return { list[1], tonumber(list[2]) or 0, tonumber(list[3]) or 0, tonumber(list[4]) or 0 }
end

---Sends only what has changed, since each change ends a batch.
---@param shader retrace.Shader
---@param name string
---@param numbers number[]
local function send(shader, name, numbers)
  shader.sizes[name] = shader.sizes[name] or C.shader_uniform_size(shader.program, name)
  local sent = shader.sent[name] or ZEROS
  local is_same = true
  for index = 1, shader.sizes[name] do
    floats[index - 1] = numbers[index]
    is_same = is_same and sent[index] == numbers[index]
  end
  if not (is_same and shader.sent[name]) and shader.sizes[name] > 0 then
    C.shader_set(shader.program, name, floats)
    shader.sent[name] = numbers
  end
end

---@param shader retrace.Shader
---@param uniforms table<string, any>
local function send_all(shader, uniforms)
  -- What an earlier user of the shader has set must not show through.
  for name in next, shader.sent do
    if name ~= "time" and rawequal(uniforms[name], nil) then
      send(shader, name, ZEROS)
    end
  end
  if not uniforms.time then
    send(shader, "time", { canvas.time(), 0, 0, 0 })
  end
  for name, value in next, uniforms do
    local numbers = numbers_of(value)
    if numbers then
      send(shader, tostring(name), numbers)
    else
      local wanted = "expected a number, boolean, vec, colour or list of numbers"
      log.warn(("%s: uniform %s: %s"):format(shader.file, wording.show(name), wanted))
    end
  end
end

---Makes a shader ready to draw with in this frame.
---@param name string an asset's name
---@param uniforms? table<string, any>
---@return any program a `Shader *`, or nil if there is no good version
function shaders.prepare(name, uniforms)
  known[name] = known[name]
    or { file = assets.file_of(name), is_current = false, sizes = {}, sent = {} }
  local shader = known[name]
  if not shader.is_current then
    rebuild(shader)
  end
  if shader.program then
    send_all(shader, uniforms or {})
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
