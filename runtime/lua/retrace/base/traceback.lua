-- The lines of script that a coroutine, or the main thread, was running when it failed.
--
-- When the stack overflows in compiled code, LuaJIT leaves the innermost frame with a bad program
-- counter. Asking for that frame's line, or for the name of the error handler that it has called,
-- reads wild memory. So a frame is asked only for its source until it is known to be sound.
local traceback = {}

---@class retrace.Frame
---@field file string
---@field line integer
---@field name? string
---@field follows_gap? boolean frames before it were left out

local MOST_FRAMES = 12
local MOST_LEVELS_SEARCHED = 200

-- An error handler has too little stack to go deeper than this after an overflow.
local UNSOUND_LEVELS = 12

---@param thread thread
---@return integer levels
local function depth_of(thread)
  local low, high = 0, 2 ^ 20
  while low < high do
    local middle = math.floor((low + high) / 2)
    if debug.getinfo(thread, middle, "S") then
      low = middle + 1
    else
      high = middle
    end
  end
  return low
end

---@param thrown any
---@return boolean
local function speaks_of_overflow(thrown)
  return type(thrown) == "string" and thrown:sub(-#"stack overflow") == "stack overflow"
end

---Whether the thread has run out of Lua's stack.
---@param thread thread
---@param thrown any
---@return boolean
function traceback.has_overflowed(thread, thrown)
  return speaks_of_overflow(thrown) and debug.getinfo(thread, MOST_LEVELS_SEARCHED, "S") ~= nil
end

---A dead coroutine has forgotten the line of its innermost frame, but its error begins with it.
---@param info debuginfo
---@param thrown any
---@return integer
local function line_in_message(info, thrown)
  local file, line = tostring(type(thrown) == "string" and thrown):match("^(.-):(%d+):")
  return file == info.short_src and tonumber(line) or info.linedefined
end

---@param thread thread
---@param level integer
---@param info debuginfo
---@param thrown any
---@return retrace.Frame? frame nil unless it is a script's
local function frame_at(thread, level, info, thrown)
  if info.what == "C" or info.source:sub(1, 9) == "@retrace/" or info.source == "=?" then
    return nil
  end
  local more = debug.getinfo(thread, level, "ln")
  local line = more.currentline > 0 and more.currentline or line_in_message(info, thrown)
  local file = info.source:match("^@(.*)") or info.short_src
  return line > 0 and { file = file, line = line, name = more.name } or nil
end

---The frames of script in a stretch of the stack. A line that calls itself is there once.
---@param thread thread
---@param first integer a level
---@param thrown any
---@return retrace.Frame[]
local function frames_from(thread, first, thrown)
  local frames = {}
  for level = first, first + MOST_LEVELS_SEARCHED do
    local info = debug.getinfo(thread, level, "S")
    if not info or (#frames > 0 and info.source == "@retrace/testing.lua") then
      break -- what lies further out is the spec and its runner
    end
    local frame, last = frame_at(thread, level, info, thrown), frames[#frames]
    if frame and not (last and last.line == frame.line and last.file == frame.file) then
      frames[#frames + 1] = frame
    end
  end
  return frames
end

---The innermost frames of script. After an overflow, the outermost follow, to show how it began.
---@param thread thread
---@param thrown any
---@return retrace.Frame[]
function traceback.frames(thread, thrown)
  if not traceback.has_overflowed(thread, thrown) then
    return table.move(frames_from(thread, 0, thrown), 1, MOST_FRAMES, 1, {})
  end
  local half = MOST_FRAMES / 2
  local frames = table.move(frames_from(thread, UNSOUND_LEVELS, thrown), 1, half, 1, {})
  local outer_level = math.max(UNSOUND_LEVELS, depth_of(thread) - MOST_LEVELS_SEARCHED)
  local outer = frames_from(thread, outer_level, thrown)
  local first = math.max(1, #outer - half + 1)
  if outer[first] then
    outer[first].follows_gap = true
  end
  return (table.move(outer, first, #outer, #frames + 1, frames))
end

---@param frames retrace.Frame[]
---@return string
function traceback.format(frames)
  local lines = { "stack traceback:" }
  for _, frame in ipairs(frames) do
    if frame.follows_gap then
      lines[#lines + 1] = "    ..."
    end
    local name = frame.name and (": in function '%s'"):format(frame.name) or ""
    lines[#lines + 1] = ("    %s:%d%s"):format(frame.file, frame.line, name)
  end
  return table.concat(lines, "\n")
end

local raw_traceback = debug.traceback

---Lua's `debug.traceback`, made safe for a script's own error handler.
---@param ... any
---@return any
function traceback.standard(...)
  if speaks_of_overflow((...)) then
    return raw_traceback((...), UNSOUND_LEVELS)
  end
  return raw_traceback(...)
end

return traceback
