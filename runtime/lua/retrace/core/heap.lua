-- Copies part of Lua's heap, and puts it back in place: the contents of tables, the upvalues of
-- functions and the bytes of FFI arrays and string buffers. Everything keeps its identity, so aliases
-- and closures hold.
--
-- It follows all that scripts can reach, and stops at the runtime's own modules and at libraries.
-- What has not changed since the last copy is shared with it.
local classes = require("retrace.project.classes")
local clear_table = require("table.clear")
local ffi = require("ffi")
local guard = require("retrace.base.guard")
local keys = require("retrace.base.keys")
local language = require("retrace.base.language")
local libraries = require("retrace.libraries")
local native = require("retrace.base.native")
local new_table = require("table.new")
local values = require("retrace.core.schema.values")

local next = language.interpret_this_file()

---What one table, function or FFI value held. A table's keys and values take turns in the list.
---@class retrace.Copy
---@field size integer
---@field metatable? table
---@field bytes? string
---@field reaches? any[] what it refers to that has contents of its own
---@field [integer] any

---@class retrace.HeapRoots
---@field flat? table[] copied, but not looked into
---@field deep? any[]
---@field modules? table[] the runtime's own, whose fields and locals are to be copied too
---@field follows? fun(source: string): boolean which chunks' functions to look into, if not all

---@class retrace.HeapImage
---@field holders any[]
---@field copies retrace.Copy[]
---@field bytes integer about what is not shared with the image before
---@field has_coroutine boolean one that has yet to end was reached, and cannot be put back

local heap = {}

local COPY_BYTES, SLOT_BYTES = 128, 8

---@type table<any, retrace.Copy> by holder, from the last image
local latest = {}

---The tables of the last image, with a print of each as it was then. C compares those much faster.
local printed = { tables = {}, prints = nil, changed = nil }

---@param list table[]
local function take_prints(list)
  printed.tables = table.move(list, 1, #list, 1, new_table(#list + 1, 0))
  printed.prints = native.new("uint64_t[?]", #list + 1)
  printed.changed = native.new("uint32_t[?]", #list + 1)
  keys.find_changed(printed.tables, printed.prints, printed.changed)
end

---@return table<table, true> # the tables of the last image that may have changed since
local function changed_tables()
  local list, found = printed.tables, {}
  for at = 0, list[1] and keys.find_changed(list, printed.prints, printed.changed) - 1 or -1 do
    found[list[printed.changed[at]]] = true
  end
  return found
end

---@param value any
---@return boolean
local function has_contents(value)
  local kind = type(value)
  if kind == "table" then
    local metatable = rawget(value, "metatable")
    local is_definition = classes.is_component_metatable(metatable)
      and rawequal(metatable.definition, value)
    return not (libraries[value] or is_definition or values.kind(value) == "opaque")
  elseif kind == "cdata" then
    return values.kind(value) == "opaque"
  end
  return kind == "function" or kind == "thread" or getmetatable(value) == "buffer"
end

---@param copy retrace.Copy
---@return retrace.Copy
local function with_reaches(copy)
  for at = 1, copy.size do
    if has_contents(copy[at]) then
      copy.reaches = copy.reaches or {}
      copy.reaches[#copy.reaches + 1] = copy[at]
    end
  end
  return copy
end

---The sign of a zero can reach a result, as through `math.atan2`.
---@param a any
---@param b any
---@return boolean
local function is_same(a, b)
  return rawequal(a, b) and not (rawequal(a, 0) and 1 / a ~= 1 / b)
end

---@param source table
---@param copy retrace.Copy
---@return boolean
local function table_matches(source, copy)
  local at = 0
  for key, value in next, source do
    at = at + 2
    if not (rawequal(copy[at], value) and rawequal(copy[at - 1], key)) then
      return false
    elseif rawequal(value, 0) and 1 / value ~= 1 / copy[at] then
      return false
    end
  end
  return at == copy.size and rawequal(debug.getmetatable(source), copy.metatable)
end

---@param source table
---@param last? retrace.Copy
---@return retrace.Copy
local function copy_table(source, last)
  if last and table_matches(source, last) then
    return last
  end
  local copy, size = {}, 0
  for key, value in next, source do
    copy[size + 1], copy[size + 2], size = key, value, size + 2
  end
  copy.size, copy.metatable = size, debug.getmetatable(source)
  return with_reaches(copy)
end

---@param closure function
---@param copy retrace.Copy
---@return boolean
local function function_matches(closure, copy)
  for at = 1, copy.size do
    local _, value = debug.getupvalue(closure, at)
    if not is_same(value, copy[at]) then
      return false
    end
  end
  return true
end

---@param closure function
---@param last? retrace.Copy
---@return retrace.Copy
local function copy_function(closure, last)
  if last and function_matches(closure, last) then
    return last
  end
  local copy = { size = debug.getinfo(closure, "u").nups }
  for at = 1, copy.size do
    copy[at] = select(2, debug.getupvalue(closure, at))
  end
  return with_reaches(copy)
end

---@param value any
---@param last? retrace.Copy
---@return retrace.Copy
local function copy_cdata(value, last)
  local c_type = tostring(ffi.typeof(value))
  local is_block = c_type:find("%]>$") or c_type:find("^ctype<struct [^*&]*>$")
  local is_own = not (c_type:find("const") or c_type:find("&") or tostring(value) == c_type)
  local size = is_block and is_own and ffi.sizeof(value)
  local bytes = size and ffi.string(value, size) or nil
  return last and last.bytes == bytes and last or { size = 0, bytes = bytes }
end

---@param buffer any a `string.buffer`
---@param last? retrace.Copy
---@return retrace.Copy
local function copy_buffer(buffer, last)
  local bytes = buffer:tostring()
  return last and last.bytes == bytes and last or { size = 0, bytes = bytes }
end

---@type table<function, string> the chunk of each function; "" for one that is written in C
local chunks = setmetatable({}, { __mode = "k" })

---@param closure function
---@return string
local function chunk_of(closure)
  if not chunks[closure] then
    local info = debug.getinfo(closure, "S")
    chunks[closure] = info.what == "C" and "" or info.source
  end
  return chunks[closure]
end

local GMATCH_ITERATOR = tostring(string.gmatch("", "")) -- LuaJIT shows them all as one builtin

---What `gmatch` returns is written in C, but keeps its place in an upvalue.
---@param closure function
---@return boolean
local function is_gmatch_iterator(closure)
  return chunk_of(closure) == "" and tostring(closure) == GMATCH_ITERATOR
end

---What `coroutine.wrap` returns is the runtime's, but is as much a coroutine as any.
---@param closure function
---@return boolean
local function wraps_live_coroutine(closure)
  for at = 1, debug.getinfo(closure, "u").nups do
    local _, value = debug.getupvalue(closure, at)
    if type(value) == "thread" and coroutine.status(value) == "suspended" then
      return true
    end
  end
  return false
end

---@param roots retrace.HeapRoots
---@return table<string, boolean> follows by chunk; it fills itself in
local function followed_chunks(roots)
  local follows = { [""] = false }
  for _, module in ipairs(roots.modules or {}) do
    for _, value in next, module do
      if type(value) == "function" and chunk_of(value) ~= "" then
        follows[chunk_of(value)] = true
      end
    end
  end
  return setmetatable(follows, {
    __index = function(_, chunk)
      follows[chunk] = not guard.is_library(chunk) and (not roots.follows or roots.follows(chunk))
      return follows[chunk]
    end,
  })
end

---@param roots any[]
---@return any[] # those that there is something to copy of
local function with_contents(roots)
  local found = {}
  for _, root in ipairs(roots) do
    if has_contents(root) or rawequal(root, _G) then
      table.insert(found, root)
    end
  end
  return found
end

---@param roots retrace.HeapRoots
---@return retrace.HeapImage
function heap.capture(roots)
  local image = { holders = {}, copies = {}, bytes = 0, has_coroutine = false }
  local taken, follows = new_table(0, #printed.tables), followed_chunks(roots)
  local may_differ, tables = changed_tables(), {}

  local function keep(holder, copy)
    local place = #image.holders + 1
    image.holders[place], image.copies[place], taken[holder] = holder, copy, copy
    image.bytes = image.bytes + 2 * SLOT_BYTES
    if copy ~= latest[holder] then
      image.bytes = image.bytes + COPY_BYTES + copy.size * SLOT_BYTES + #(copy.bytes or "")
    end
    return copy
  end

  local function visit(holder)
    local kind = type(holder)
    if kind == "table" then
      local last = latest[holder]
      tables[#tables + 1] = holder
      return keep(holder, not may_differ[holder] and last or copy_table(holder, last))
    elseif kind == "cdata" then
      return keep(holder, copy_cdata(holder, latest[holder]))
    elseif kind == "userdata" then
      return keep(holder, copy_buffer(holder, latest[holder]))
    elseif kind == "thread" then
      image.has_coroutine = image.has_coroutine or coroutine.status(holder) == "suspended"
    elseif follows[chunk_of(holder)] or is_gmatch_iterator(holder) then
      return keep(holder, copy_function(holder, latest[holder]))
    else
      image.has_coroutine = image.has_coroutine or wraps_live_coroutine(holder)
    end
    taken[holder] = false
    return nil
  end

  for _, holder in ipairs(roots.flat or {}) do
    visit(holder)
  end
  local queue = { roots.modules or {}, with_contents(roots.deep or {}) }
  for _, list in ipairs(queue) do
    for at = 1, #list do
      local copy = taken[list[at]] == nil and visit(list[at])
      if copy and copy.reaches then
        queue[#queue + 1] = copy.reaches
      end
    end
  end
  latest = taken
  take_prints(tables)
  return image
end

---@param holder any
---@param copy retrace.Copy
---@return boolean
function heap.matches(holder, copy)
  if type(holder) == "table" then
    return table_matches(holder, copy)
  elseif type(holder) == "function" then
    return function_matches(holder, copy)
  elseif type(holder) == "userdata" then
    return holder:tostring() == copy.bytes
  end
  return not copy.bytes or ffi.string(holder, #copy.bytes) == copy.bytes
end

---@param holder any
---@param copy retrace.Copy
local function put_back(holder, copy)
  if type(holder) == "table" then
    clear_table(holder)
    for at = 1, copy.size, 2 do
      rawset(holder, copy[at], copy[at + 1])
    end
    debug.setmetatable(holder, copy.metatable)
  elseif type(holder) == "function" then
    for at = 1, copy.size do
      debug.setupvalue(holder, at, copy[at])
    end
  elseif type(holder) == "userdata" then
    holder:reset():put(copy.bytes)
  else
    ffi.copy(holder, copy.bytes, #copy.bytes)
  end
end

---@param image retrace.HeapImage
function heap.restore(image)
  for at, holder in ipairs(image.holders) do
    if not heap.matches(holder, image.copies[at]) then
      put_back(holder, image.copies[at])
    end
  end
end

---@param image retrace.HeapImage
---@return table<any, retrace.Copy> by holder
function heap.index(image)
  local copies = {}
  for at, holder in ipairs(image.holders) do
    copies[holder] = image.copies[at]
  end
  return copies
end

return heap
