-- Copies the part of Lua's heap that scripts can reach, and puts it back in place. Everything keeps its
-- identity, so aliases and closures hold.
--
-- C does the work for tables and functions (script/image.h). An image never changes, and shares what
-- it can with the one before.
local blocks = require("retrace.core.heap.blocks")
local heap_image = require("heap_image")
local reach = require("retrace.core.heap.reach")

-- A game may have a script of this name.
package.loaded.heap_image = nil

---@class retrace.HeapRoots
---@field flat? table[] copied, but not looked into
---@field deep? any[]
---@field stops? table[] neither copied nor looked into
---@field modules? table[] the runtime's own, whose fields and locals are to be copied too
---@field follows? fun(source: string): boolean which chunks' functions to look into, if not all

---@class retrace.HeapImage
---@field pieces table[] only C reads these
---@field blocks table<any, string|false> the bytes of each
---@field coroutine? thread one that was reached and has yet to end, and so cannot be put back

local heap = {}

---@type retrace.HeapImage
local EMPTY = { pieces = {}, blocks = {} }

---@type any LuaJIT has this option, though its annotations do not
local IS_RUNNING = "isrunning"

local UNKNOWN_LAYOUT = "this LuaJIT's tables are not laid out as Retrace expects, so the past cannot "
  .. "be kept. Build with one that has 64-bit references, which is its default, or use --release"

---@param roots retrace.HeapRoots
---@param earlier retrace.HeapImage
---@return table[] pieces
---@return any[] others
local function walk(roots, earlier)
  local flat, deep, follows =
    roots.flat or {}, reach.first_holders(roots), reach.function_test(roots)
  local pieces, others
  repeat
    collectgarbage("stop")
    pieces, others = heap_image.capture(earlier.pieces, flat, deep, reach.stops(roots), follows)
  until pieces
  return pieces, others
end

---@param roots retrace.HeapRoots
---@param earlier? retrace.HeapImage one with the same kind of roots, to share with
---@return retrace.HeapImage
function heap.capture(roots, earlier)
  assert(heap_image.capture, UNKNOWN_LAYOUT)
  earlier = earlier or EMPTY
  local was_collecting = collectgarbage(IS_RUNNING)
  local ok, pieces, others = pcall(walk, roots, earlier)
  if was_collecting then
    collectgarbage("restart", -1)
  end
  if not ok then
    error(pieces, 0)
  end
  local image = { pieces = pieces, blocks = {} }
  for _, other in ipairs(others) do
    if reach.is_block(other) then
      image.blocks[other] = blocks.copy(other, earlier.blocks[other])
    else
      image.coroutine = image.coroutine or reach.waiting_coroutine(other)
    end
  end
  return image
end

---About how much memory an image keeps in use that another does not, with the tables themselves.
---@param image retrace.HeapImage
---@param earlier? retrace.HeapImage
---@return integer
function heap.bytes_beyond(image, earlier)
  earlier = earlier or EMPTY
  local total = heap_image.bytes_beyond(image.pieces, earlier.pieces)
  for block, bytes in next, image.blocks do
    if bytes and earlier.blocks[block] ~= bytes then
      total = total + #bytes * (earlier.blocks[block] and 1 or 2)
    end
  end
  return total
end

---The tables and functions that may not be as the image has them.
---@param image retrace.HeapImage
---@return table<any, true>
function heap.differences(image)
  return heap_image.differences(image.pieces)
end

---@param image retrace.HeapImage
function heap.restore(image)
  heap_image.restore(image.pieces)
  for block, bytes in next, image.blocks do
    blocks.put_back(block, bytes)
  end
end

-- Its loops are short, and call what cannot be compiled.
jit.off(true, true)

return heap
