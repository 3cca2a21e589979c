-- Checks a stage that may have come from anyone.

local kinds = require("connect.kinds")
local stages = require("connect.stage")

local MAX_TEXT = { name = 80, author = 80, note = 300 }

local function show(value)
  if type(value) == "string" then
    return '"' .. (#value > 40 and value:match("^[ -~]*"):sub(1, 40) .. "..." or value) .. '"'
  end
  if type(value) == "number" or type(value) == "boolean" then
    return tostring(value)
  end
  return type(value) == "table" and "a list or object" or value == nil and "missing" or "null"
end

local function show_all(values)
  local shown = {}
  for index, value in ipairs(values) do
    shown[index] = show(value):gsub("\\", "\\\\")
  end
  return table.concat(shown, ", ")
end

local function has(list, wanted)
  for _, value in ipairs(list) do
    if value == wanted then
      return true
    end
  end
  return false
end

local function is_whole(value)
  return type(value) == "number" and value % 1 == 0
end

local function is_list(value)
  if type(value) ~= "table" then
    return false
  end
  local count = 0
  for _ in pairs(value) do
    count = count + 1
  end
  return count == #value
end

local function is_pair(value)
  return is_list(value) and #value == 2 and is_whole(value[1]) and is_whole(value[2])
end

local function show_pair(pair)
  return ("[%.14g, %.14g]"):format(pair[1], pair[2])
end

-- Each of these returns what is wrong, or nil.

local function check_keys(object, allowed)
  for key in pairs(object) do
    if not has(allowed, key) then
      return ("unknown key %s; the keys are %s"):format(show(key), show_all(allowed))
    end
  end
end

local function check_kind(name)
  if type(name) ~= "string" or not kinds.find(name) then
    local problem = name == nil and 'it has no "type"' or "unknown type " .. show(name)
    return ("%s; the types are %s"):format(problem, table.concat(kinds.names(), ", "))
  end
end

local function check_header(stage)
  if stage.format ~= nil and stage.format ~= 1 then
    return ('"format" is %s, but must be the number 1 for this version of Connect'):format(
      show(stage.format)
    )
  end
  for key, most in pairs(MAX_TEXT) do
    local text = stage[key]
    if text ~= nil and (type(text) ~= "string" or #text:gsub("[\128-\191]", "") > most) then
      return ('"%s" must be text of at most %d characters'):format(key, most)
    end
  end
  if not is_pair(stage.size) then
    return '"size" must be two whole numbers, such as [8, 6]'
  end
  local columns, rows = stage.size[1], stage.size[2]
  if math.min(columns, rows) < 1 or math.max(columns, rows) > stages.MAX_SIDE then
    local message = '"size" is %s, but each side must be from 1 to %d cells'
    return message:format(show_pair(stage.size), stages.MAX_SIDE)
  end
  return check_keys(stage, stages.KEYS)
end

local function check_piece(stage, piece)
  local problem = check_kind(piece.type)
  if problem then
    return problem
  end
  if not is_pair(piece.cell) then
    return '"cell" must be two whole numbers, such as [0, 2]'
  end
  if not stages.contains(stage, piece.cell[1], piece.cell[2]) then
    local last = { stage.size[1] - 1, stage.size[2] - 1 }
    return "its cell is off the board, which runs from [0, 0] to " .. show_pair(last)
  end
  if piece.locked ~= nil and type(piece.locked) ~= "boolean" then
    return ('"locked" is %s, but must be true or false'):format(show(piece.locked))
  end
  local turns = kinds.get(piece.type).turns
  if turns and not has(turns.values, piece[turns.field]) then
    local message = '"%s" is %s, but must be one of %s'
    return message:format(turns.field, show(piece[turns.field]), show_all(turns.values))
  end
  return check_keys(piece, { "type", "cell", "locked", turns and turns.field })
end

-- Such as `piece 2 ("mirror" at [4, 2])`, with as much as can be made out.
local function name_piece(index, piece)
  local what = type(piece.type) == "string" and show(piece.type) or "no type"
  local where = is_pair(piece.cell) and " at " .. show_pair(piece.cell) or ""
  return ("piece %d (%s%s)"):format(index, what, where)
end

local function check_pieces(stage)
  if not is_list(stage.pieces) then
    return '"pieces" must be a list'
  end
  local taken, has_source = {}, false
  for index, piece in ipairs(stage.pieces) do
    if type(piece) ~= "table" then
      return ('piece %d must be an object, such as {"type": "goal", "cell": [7, 0]}'):format(index)
    end
    local problem = check_piece(stage, piece)
    if problem then
      return name_piece(index, piece) .. ": " .. problem
    end
    local key = stages.key(piece.cell[1], piece.cell[2])
    if taken[key] then
      local other = name_piece(taken[key], stage.pieces[taken[key]])
      return ("%s is in the same cell as %s; move one"):format(name_piece(index, piece), other)
    end
    taken[key] = index
    has_source = has_source or kinds.get(piece.type).emit ~= nil
  end
  if not has_source then
    return 'the stage has no source; add a piece of type "source"'
  end
end

local function check_tray(tray)
  if type(tray) ~= "table" or #tray > 0 then
    return '"tray" must give a count for each type, such as {"mirror": 2}'
  end
  for name, count in pairs(tray) do
    local problem = check_kind(name)
    if problem then
      return "tray: " .. problem
    end
    if kinds.get(name).anchored then
      return ("tray: a %s cannot be in the tray; put it on the board"):format(name)
    end
    if not is_whole(count) or count < 0 or count > stages.MAX_IN_TRAY then
      local message = 'tray: "%s" is %s, but must be a whole number from 0 to %d'
      return message:format(name, show(count), stages.MAX_IN_TRAY)
    end
  end
end

---@param stage any
---@return true?
---@return string? problem which names the piece or key at fault
local function validate(stage)
  if type(stage) ~= "table" or #stage > 0 then
    return nil, 'a stage must be an object with a "size" and "pieces"'
  end
  local problem = check_header(stage)
    or check_pieces(stage)
    or stage.tray ~= nil and check_tray(stage.tray)
  if problem then
    return nil, problem
  end
  return true
end

return validate
