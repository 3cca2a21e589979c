-- How the running game was started, and whether it is held.

local session = {}

---The options of `run`, by name.
---@type table<string, any>
session.options = {}

session.has_window = false

---Whether files are watched and the tools are loaded. If not, a script error ends the run.
session.is_development = false

---While it is held, no ticks run. This is the tools' pause; `rt.pause` is the game's.
session.is_held = false

---How fast game time runs.
session.speed = 1

---The exit status so far.
session.status = 0

return session
