-- Stops LuaJIT from unrolling a long loop into a side trace.
--
-- Its `loopunroll` bounds two things: a trace's tail calls, of which each field of an object and each
-- vec operation makes one, and how many turns of a loop a side trace may follow. The first needs a high
-- limit. At that limit the second stalls the game for a quarter of a second, and is then given up.
-- So this watches side traces being recorded, and gives them up after as many turns as LuaJIT would.
local unroll_limit = {}

-- The recorder's state does not survive compiled code being run in these handlers.
jit.off(true, true)

---@type any LuaJIT has `attach`, though its annotations do not
local jit = jit

local MOST_TURNS = 15
local MOST_UNROLLED_INSTRUCTIONS = 2000
-- LuaJIT tries a branch four times in a row, and a millisecond for each would add up to a hitch.
local MOST_ON_A_RETRY = 300

-- LuaJIT keeps the handlers here, until script/deep_stacks.h takes them away.
local registry = debug.getregistry()
---@type table?
local handlers

---@type string the option that gives a trace its usual room again
local usual_room
local turns, unrolled, is_given_up = 0, 0, false

---@type string the trace and exit that the one being recorded starts from
local branch = ""
---@type table<string, true>
local given_up_branches = {}
local most_unrolled = MOST_UNROLLED_INSTRUCTIONS

-- The function and instruction that were last recorded at each depth of calls.
local last_functions, last_places = setmetatable({}, { __mode = "v" }), {}

---@param running function
---@param place integer 0 as a function is entered
---@param depth integer
local function on_instruction(_, running, place, depth)
  if place > 0 and running == last_functions[depth] and place <= last_places[depth] then
    turns = turns + 1
    if turns > MOST_TURNS or unrolled > most_unrolled then
      is_given_up = true
      jit.opt.start("maxrecord=0")
    end
  end
  unrolled = turns > 0 and unrolled + 1 or 0
  last_functions[depth], last_places[depth] = running, place
end

---@param event "start"|"stop"|"abort"|"flush"
---@param parent integer? at the start, the trace that this one branches from
---@param exit integer? and where
local function on_trace(event, _, _, _, parent, exit)
  if is_given_up then
    given_up_branches[branch] = true
    jit.opt.start(usual_room)
  end
  if event == "flush" then
    given_up_branches = {}
  end
  turns, unrolled, is_given_up = 0, 0, false
  if event == "start" and parent then
    branch = parent .. "/" .. exit
    most_unrolled = given_up_branches[branch] and MOST_ON_A_RETRY or MOST_UNROLLED_INSTRUCTIONS
    jit.attach(on_instruction, "record")
  else
    jit.attach(on_instruction)
  end
  if registry._VMEVENTS ~= handlers then
    registry._VMEVENTS = nil -- they were taken away during this call, and attaching has made others
  end
end

local function attach()
  turns, unrolled, is_given_up = 0, 0, false
  jit.opt.start(usual_room)
  jit.attach(on_trace, "trace")
  handlers = registry._VMEVENTS
end

---@param most_instructions integer that any trace may record
function unroll_limit.install(most_instructions)
  usual_room = "maxrecord=" .. most_instructions
  attach()
end

---Takes up the watch again, if it was dropped. Call it only while no stack is near its end.
function unroll_limit.resume()
  if not registry._VMEVENTS then
    attach()
  end
end

return unroll_limit
