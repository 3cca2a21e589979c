-- Lays out a field of blocks from rows of text, with its top left corner at this object. A digit is
-- a block that many steps high, # is a pillar, and anything else is a hole.
local rt = require("retrace")

local CELL, DEPTH = 64, 24

---@class HeightsField : retrace.Behaviour
---@field rows string[]
---@field step number
local Field = rt.behaviour({
  properties = {
    rows = { default = { "0" }, doc = "From the back to the front" },
    step = { default = 8, min = 0, max = 40, doc = "How high one step is" },
  },
})

---@param column integer
---@param row integer
---@param steps number
---@return retrace.Object
function Field:lay(column, row, steps)
  local stone = (row + column) % 2 == 0 and "#b89cb4" or "#a488ac"
  return rt.spawn({
    prefab = "heights/block",
    parent = self.object,
    position = rt.vec((column - 0.5) * CELL, (row - 0.5) * CELL, -DEPTH),
    components = {
      body = { height = DEPTH + steps * self.step },
      shape = { color = rt.draw.mix(stone, "#ffe0b0", steps / 6) },
    },
  })
end

function Field:start()
  for _, block in ipairs(self.object.children) do
    block:destroy()
  end
  for row, text in ipairs(self.rows) do
    for column = 1, #text do
      local letter = text:sub(column, column)
      local steps = tonumber(letter)
      if steps then
        self:lay(column, row, steps)
      elseif letter == "#" then
        local block = self:lay(column, row, 0)
        rt.spawn({ prefab = "heights/pillar", parent = block, position = rt.vec(0, 0, DEPTH) })
      end
    end
  end
end

Field.on_property = Field.start

return Field
