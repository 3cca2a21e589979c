-- The short name for story/memory.lua: flags, the inventory and rooms. The stock behaviours use the
-- long one, so that they go on working in a project that has a story.lua of its own.
local story = require("story.memory")

return story
