-- The four ways that a beam can travel on the board.

---@alias connect.Heading "right"|"down"|"left"|"up"

local headings = {
  all = { "right", "down", "left", "up" }, -- clockwise
  x = { right = 1, down = 0, left = -1, up = 0 },
  y = { right = 0, down = 1, left = 0, up = -1 },
  opposite = { right = "left", down = "up", left = "right", up = "down" },
}

local REFLECTED = {
  ["/"] = { right = "up", up = "right", left = "down", down = "left" },
  ["\\"] = { right = "down", down = "right", left = "up", up = "left" },
}

---@param slant string "/" or "\\", as seen on screen
---@param heading connect.Heading
---@return connect.Heading
function headings.reflect(slant, heading)
  return REFLECTED[slant][heading]
end

return headings
