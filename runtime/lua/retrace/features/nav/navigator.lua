-- The world's one `Nav`, and the components that put shapes into it.
local core_component = require("retrace.core.objects.core_component")
local native = require("retrace.base.native")

native.include("nav/nav.h")
local C = native.C

local navigator = {}

---The `Nav *` that C functions take.
---@type any
navigator.nav = nil

---@param world any the `World *`
function navigator.open(world)
  navigator.nav = C.nav_create(world)
end

---A path that a script asked for. The inspector draws the latest few.
---@class retrace.NavQuery
---@field radius number
---@field points retrace.Vec[] only the two ends, if there was no way
---@field found boolean
---@field tick integer

---@type retrace.NavQuery[] oldest first
navigator.recent = {}

local ROLES = { walkable = C.NAV_WALKABLE, obstacle = C.NAV_OBSTACLE }

---@param name "walkable"|"obstacle"
---@param doc string
---@return retrace.Definition
function navigator.define_role(name, doc)
  return core_component.define({
    name = name,
    doc = doc,
    properties = {},
    apply = function(slot, values)
      C.nav_set_role(navigator.nav, slot, ROLES[name], values.enabled)
    end,
    detach = function(slot)
      C.nav_set_role(navigator.nav, slot, ROLES[name], false)
    end,
  })
end

function navigator.clear()
  navigator.recent = {}
end

return navigator
