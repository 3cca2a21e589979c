-- The kinds of piece: one for each file in scripts/connect/pieces, named after it.
local rt = require("retrace")

---@class connect.Kind
---@field title string
---@field doc string what it does, for the player
---@field order? number its place in the palette
---@field turns? {field: string, values: string[]} its positions, a quarter turn clockwise apart
---@field route? fun(piece: connect.Piece, heading: connect.Heading): ... the headings that leave it
---@field emit? fun(piece: connect.Piece): connect.Heading
---@field wants? "light"|"dark" what it must get for the stage to be won
---@field anchored? boolean it is never in the tray; unlocking it only lets it turn
---@field paired? boolean beams leave from the next piece of its kind; such a kind is anchored too
---@field draw fun(pen: connect.Pen, lit: boolean, time: number) paints it in its first position

local kinds = {}

local FOLDER = "scripts/connect/pieces"

-- Only names from the folder are ever required, so a stage cannot make any other file run.
local known = {}

local function scan()
  known = {}
  for _, file in ipairs(rt.files.list(FOLDER) or {}) do
    local name = file:match("^([%w_]+)%.lua$")
    if name then
      known[name] = "connect.pieces." .. name
    end
  end
end

---@param name any
---@return connect.Kind?
function kinds.find(name)
  if not known[name] then
    scan()
  end
  local kind = known[name] and require(known[name])
  if type(kind) ~= "table" then
    return nil -- no such file, or one that has only just been begun
  end
  if not (kind.title and kind.doc and kind.draw) then
    error(("%s/%s.lua:1: a piece needs a title, a doc and a draw function"):format(FOLDER, name), 0)
  end
  return kind
end

---@param name string a kind that is known to exist
---@return connect.Kind
function kinds.get(name)
  return kinds.find(name) or error(("there is no %s/%s.lua"):format(FOLDER, name), 2)
end

---Every kind's name, in palette order. It reads the folder, so it sees a file just added.
---@return string[]
function kinds.names()
  scan()
  local names = {}
  for name in pairs(known) do
    names[#names + 1] = kinds.find(name) and name
  end
  table.sort(names, function(a, b)
    local first, second = kinds.get(a).order or math.huge, kinds.get(b).order or math.huge
    return first < second or first == second and a < b
  end)
  return names
end

return kinds
