-- Ways to run a sample in the game of project.lua. Each raises if the sample does.
local pages = require("tests.e2e.manual.pages")
local play = require("retrace.testing")
local rt = require("retrace")

local try = {}

local scripts = 0
local subject_script

-- For each method that the samples have defined since `try.unused`, whether it has been called.
try.called = {}

function try.write(path, text)
  assert(rt.files.write(path, text))
end

function try.json(code)
  return assert(rt.json.decode(code))
end

-- The code of another block, for a sample that builds on it.
function try.sample(page, text)
  for _, block in ipairs(pages.blocks_of("docs/" .. page .. ".md")) do
    if block.code:find(text, 1, true) then
      return block.code
    end
  end
  error(("no block of %s has %s"):format(page, text))
end

-- Starts a small scene with these objects. It is a file, so that it can be saved.
function try.scene(...)
  local scene = { view = { size = { 320, 180 } }, objects = { ... } }
  try.write("assets/scenes/trial.json", rt.json.encode(scene))
  play.load("trial")
end

-- Runs statements. They see `rt`, `play` and the given names. Returns the value of `result`, an
-- expression that may use their locals.
function try.statements(code, names, result)
  local scope = setmetatable(names or {}, { __index = _G })
  scope.rt, scope.play = rt, play
  local source = result and code .. "\nreturn " .. result or code
  return setfenv(assert(loadstring(source, "=the sample")), scope)()
end

local function note_calls(code)
  for method in code:gmatch("function (%u%w*:[%w_]+)") do
    try.called[method] = false
  end
  return (code:gsub("function (%u%w*:[%w_]+)(%b())", "function %1%2 called['%1'] = true"))
end

-- Saves a sample as a behaviour's file, and returns the behaviour's name. What the sample leaves
-- out is put round it: a class that it only adds methods to is declared with `options`, in Lua.
function try.script(code, options)
  local class = code:match("function (%u%w*):")
  local head = 'local called = require("tests.e2e.manual.try").called '
  if not code:find('require("retrace")', 1, true) then
    head = head .. 'local rt = require("retrace") '
  end
  if not code:find("rt.behaviour(", 1, true) then
    head = head .. ("local %s = rt.behaviour(%s) "):format(class, options or "")
  end
  local tail = code:find("\nreturn %u%w*\n$") and "" or "return " .. class
  scripts = scripts + 1
  local name = "sample" .. scripts
  try.write("scripts/" .. name .. ".lua", head .. note_calls(code) .. tail)
  return name
end

-- Starts a scene in which `object` has the sample as a behaviour, and returns that behaviour.
function try.behaviour(code, options, object, ...)
  local name = try.script(code, options)
  object = object or {}
  object.components = object.components or {}
  object.components[name] = {}
  try.scene(object, ...)
  subject_script = name
  return try.subject()
end

-- The behaviour of the last `try.behaviour`, in the world as it is now.
function try.subject()
  return rt.having(subject_script)[1]:get(subject_script)
end

function try.save_and_load()
  assert(rt.save.write("trial"))
  assert(rt.save.load("trial"))
  play.step()
end

-- The methods that were defined and never called, since this was last asked.
function try.unused()
  local unused = {}
  for method, was_called in pairs(try.called) do
    unused[#unused + 1] = not was_called and method or nil
    try.called[method] = nil
  end
  return unused
end

-- Draws a frame, and returns its PNG.
function try.frame()
  play.screenshot("frame.png")
  local file = assert(io.open("frame.png", "rb"))
  local bytes = file:read("*a")
  file:close()
  return bytes
end

-- The scene that shows a JSON sample: a whole scene, one object, a `view` or one component.
-- Returns nil for any other JSON.
function try.scene_of(code)
  local key = code:match('^"([%w_]+)":')
  local value = rt.json.decode(key and "{" .. code .. "}" or code) or {}
  if key == "view" then
    return { view = value.view, objects = {} }
  elseif key then
    return { objects = { { name = "subject", components = value }, { name = "player" } } }
  elseif value.components then
    return { objects = { value } }
  end
  return value.objects and value or nil
end

return try
