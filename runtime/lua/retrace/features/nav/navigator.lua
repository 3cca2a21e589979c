-- The world's one `Nav`, and the paths that were last asked of it.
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

function navigator.clear()
  navigator.recent = {}
end

return navigator
