-- Runs C's beam tracer, and asks custom optics the way whenever it pauses.
local Options = require("retrace.core.schema.options")
local callbacks = require("retrace.core.objects.callbacks")
local color = require("retrace.base.color")
local native = require("retrace.base.native")
local optics = require("retrace.features.laser.optics")
local raise = require("retrace.base.raise")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

local C = native.C

local MAX_DEPTH = 16
local BRANCH = Options.new({ direction = Options.any, origin = Options.any, color = Options.any })

-- A `Beam *` for each depth of traces within `route_beam`.
local beams, depth = {}, 1

local tracer = {}

---Forgets traces under way: the watchdog can end a script without letting it unwind.
function tracer.begin_tick()
  depth = 1
end

local function to_vec(point)
  return vec(point.x, point.y)
end

-- C knows colours by number. Equal ones share theirs, so that a loop through a filter is seen.
local function tint_of(palette, shade)
  local name = color.hex(shade)
  if not palette[name] then
    table.insert(palette, shade)
    palette[name] = #palette - 1
  end
  return palette[name]
end

local function add_branch(beam, branch, palette, tint, what)
  if type(branch) ~= "table" then
    raise("%s: %s", what, wording.expected("{direction, origin?, color?}", branch))
  end
  BRANCH:check(what, branch)
  if branch.color then
    local shade = color.convert(branch.color)
      or raise("%s: color: %s", what, wording.expected("a colour", branch.color))
    tint = tint_of(palette, shade)
  end
  local dx, dy = optics.direction(branch.direction, what)
  if branch.origin then
    local x, y = optics.origin(branch.origin, what)
    C.beam_branch_from(beam, x, y, dx, dy, tint)
  else
    C.beam_branch(beam, dx, dy, tint)
  end
end

---@return any answer
---@return string? name of the behaviour that gave it
local function ask(hit)
  local outer = depth
  for _, instance in ipairs(callbacks.listeners(hit.object, "route_beam")) do
    depth = outer + 1
    local _, answer = callbacks.call(instance, "route_beam", hit)
    depth = outer
    if answer ~= nil then
      return answer, getmetatable(instance).definition.name
    end
  end
  return "stop"
end

local function answer_question(beam, question, palette, laser)
  local object = store.objects[question.hit.slot] --[[@as retrace.Object]]
  local answer, name = ask({
    object = object,
    point = to_vec(question.hit.point),
    normal = to_vec(question.hit.normal),
    direction = to_vec(question.direction),
    color = color.convert(palette[question.tint + 1]),
    laser = laser,
  })
  if answer == "pass" then
    C.beam_pass(beam)
  elseif answer ~= "stop" then
    local what = ("%s:route_beam of %s"):format(name, store.label(object))
    if type(answer) ~= "table" or not tables.is_list(answer) then
      local forms = '"pass", "stop" or a list of {direction, origin?, color?}'
      raise("%s: %s", what, wording.expected(forms, answer))
    end
    for _, branch in ipairs(answer) do
      add_branch(beam, branch, palette, question.tint, what)
    end
  end
end

local function read_run(run, passes, palette)
  local through, crossings = {}, {}
  for index = 1, run.pass_count do
    local pass = passes[run.first_pass + index - 1]
    local object = store.objects[pass.slot]
    through[index] = object
    crossings[index] = { object = object, point = to_vec(pass.point), normal = to_vec(pass.normal) }
  end
  return {
    from = to_vec(run.from),
    to = to_vec(run.to),
    direction = to_vec(run.direction),
    color = palette[run.tint + 1],
    object = run.slot ~= 0 and store.objects[run.slot] or nil,
    normal = run.slot ~= 0 and to_vec(run.normal) or nil,
    through = through,
    crossings = crossings,
  }
end

---@param origin any
---@param direction any
---@param options {range: number, max_segments: integer, color: retrace.Color, laser: retrace.Object?}
---@return retrace.BeamRun[]
function tracer.trace(origin, direction, options)
  local x, y = optics.origin(origin, "rt.laser.trace")
  local dx, dy = optics.direction(direction, "rt.laser.trace")
  if depth > MAX_DEPTH then
    raise("rt.laser.trace: route_beam has traces %d deep; does it trace into itself?", MAX_DEPTH)
  end
  beams[depth] = beams[depth] or C.beam_create(optics.all)
  local beam, palette = beams[depth], {}
  tint_of(palette, options.color)
  local emitter = options.laser and store.slot_of(options.laser) or 0
  C.beam_start(beam, x, y, dx, dy, options.range, options.max_segments, emitter)

  local question = C.beam_advance(beam)
  while question ~= nil do
    answer_question(beam, question, palette, options.laser)
    question = C.beam_advance(beam)
  end
  callbacks.surface_faults()

  local runs, native_runs, passes = {}, C.beam_runs(beam), C.beam_passes(beam)
  for index = 1, C.beam_run_count(beam) do
    runs[index] = read_run(native_runs[index - 1], passes, palette)
  end
  return runs
end

return tracer
