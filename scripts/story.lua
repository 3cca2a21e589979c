-- The short name for _stock/story/memory.lua: flags, the inventory and rooms. The stock behaviours use
-- the long one, so that they go on working in a project that has a story.lua of its own.
local story = require("_stock.story.memory")

return story
