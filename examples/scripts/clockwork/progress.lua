-- What Clockwork saves: how far the player has got, and which cogs they have carried out.
local rooms = require("clockwork.rooms")
local rt = require("retrace")

local REACHED, COGS = "clockwork", "clockwork_cogs"

local progress = {}

local function save(key, value)
  local saved, problem = rt.save.set(key, value)
  if not saved then
    io.stderr:write("Clockwork's progress was not saved: ", tostring(problem), "\n")
  end
end

---The furthest room that has been reached; one past the last when the game is won. It reads a file.
---@return integer
function progress.reached()
  local number = rt.save.get(REACHED, 1)
  local is_sound = type(number) == "number" and number % 1 == 0 and number >= 1
  return is_sound and math.min(number, #rooms.list + 1) or 1
end

---It reads a file.
---@return table<string, true> cogs by the scene of their room
---@return integer count
function progress.cogs()
  local saved, cogs, count = rt.save.get(COGS, {}), {}, 0
  for _, room in ipairs(rooms.list) do
    if type(saved) == "table" and saved[room.scene] == true then
      cogs[room.scene], count = true, count + 1
    end
  end
  return cogs, count
end

---@param scene string
function progress.keep_cog(scene)
  local cogs = progress.cogs()
  cogs[scene] = true
  save(COGS, cogs)
end

---Goes to a room, or after the last to the ending, and remembers that it was reached.
---@param number integer
function progress.enter(number)
  if number > progress.reached() then
    save(REACHED, number)
  end
  rt.load_scene(rooms.list[number] and rooms.list[number].scene or "clockwork/ending")
end

return progress
