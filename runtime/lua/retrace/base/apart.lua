-- `apart(work, ...)` calls a function, and has the compiler keep it apart from its caller.
--
-- A trace inlines all that it calls, and LuaJIT gives up on one that grows too large, or that meets
-- anything which it cannot compile. A call through C ends the caller's trace and begins another after
-- it. So a long job becomes a few traces that all its callers share, and trouble in one spoils no other.
-- The work cannot yield.

---@type fun(work: function, ...): ...
local apart = require("call_apart")

-- A game may have a script of this name.
package.loaded.call_apart = nil

return apart
