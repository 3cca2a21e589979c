-- Lets a core component paint with code of its own, at its object's place in the order.
local canvas = require("retrace.features.display.canvas")
local native = require("retrace.base.native")
local store = require("retrace.core.store")

local C = native.C

local painters = {}

---@type table<integer, fun(object: retrace.Object, renderer: any)>
local by_slot = {}

---`paint` is called with the canvas in the object's own space, before its other looks.
---@param object retrace.Object
---@param paint? fun(object: retrace.Object, renderer: any) nil to stop
---@param foot? number how far below its origin the object stands, for `y_sort`
function painters.set(object, paint, foot)
  canvas.looks.feet[object.slot] = paint and foot or 0
  by_slot[object.slot] = paint
  C.looks_show(canvas.looks, object.slot, C.LOOK_PAINTED, paint ~= nil)
end

---@param slot integer
function painters.paint(slot)
  canvas.enter_object(slot)
  by_slot[slot](store.objects[slot] --[[@as retrace.Object]], canvas.renderer)
end

return painters
