-- What each spawn of a childless prefab was given, until something wants the object's entry.
--
-- Most never do, and a table for each would be a fifth of the collector's work on them. So a recipe
-- writes a row for each on a page that a dozen or so share: the object, and then the values. A row
-- never changes, so keyframes need not copy pages. A page goes with the last of its objects.
local native = require("retrace.base.native")
local new_table = require("table.new")
local store = require("retrace.core.store")

local C = native.C

---@class retrace.LedgerPage
---@field [1] retrace.Recipe
---@field [integer] any
---@field entries? table<retrace.Object, retrace.Entry> those that have been made of its rows

---@class retrace.Recipe
---@field page? retrace.LedgerPage|false the one that it is writing on; nil if it keeps no ledger
---@field page_end? integer the last place on that which has been written

local ledger = {}

local PAGE_PLACES = 120 -- which fit the largest block of a slab

---Makes sure that a recipe which keeps a ledger has room for one more row.
---@param recipe retrace.Recipe
function ledger.make_room(recipe)
  if not recipe.page or recipe.page_end + recipe.length > PAGE_PLACES then
    C.slabs_use_arena(C.SLABS_OBJECT_PARTS)
    local page = new_table(math.max(PAGE_PLACES, recipe.length), 0)
    C.slabs_use_arena(C.SLABS_GENERAL)
    page[1], recipe.page, recipe.page_end = recipe, page, 1
  end
end

---Begins an object's row. The caller writes the values.
---@param recipe retrace.Recipe
---@param object retrace.Object
---@return retrace.LedgerPage page
---@return integer offset from a place in a retrace.Made to that on the page
function ledger.begin_row(recipe, object)
  local page = recipe.page --[[@as retrace.LedgerPage]]
  local last = recipe.page_end --[[@as integer]]
  page[last + 1], store.pages[object.slot] = object, page
  recipe.page_end = last + recipe.length - 1
  return page, last - 1
end

---What the object's spawn made, as a list of its own.
---@param page retrace.LedgerPage
---@param object retrace.Object
---@return retrace.Made
function ledger.read(page, object)
  local recipe, at = page[1], 2
  while not rawequal(assert(page[at]), object) do
    at = at + recipe.length - 1
  end
  return { recipe, unpack(page, at, at + recipe.length - 2) }
end

return ledger
