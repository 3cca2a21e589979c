-- Which buttons each action has. Of these, the first that names an action decides: what play has
-- bound, what the player's options keep, what a file bound as it loaded, and project.json.
--
-- A list of buttons is replaced whole and never changed, so what is worked out from one can be cached.
local modules = require("retrace.project.modules")
local rollback = require("retrace.base.rollback")
local state = require("retrace.core.sim.state")
local tables = require("retrace.base.tables")

---Lists of buttons, by an action's name, or by `bindings.key` for one player's own.
---@alias retrace.Bindings table<string, string[]>

local bindings = {}

---@param value any
---@return boolean
local function is_list_of_text(value)
  if type(value) ~= "table" or not tables.is_list(value) then
    return false
  end
  for _, item in ipairs(value) do
    if type(item) ~= "string" then
      return false
    end
  end
  return true
end

---@param saved {bound: table, wanted: table}
local function drop_misfits(saved)
  for _, layer in ipairs({ saved.bound, saved.wanted }) do
    for key, buttons in next, layer do
      if type(key) ~= "string" or not is_list_of_text(buttons) then
        layer[key] = nil
      end
    end
  end
end

---`wanted` becomes `bound` when the next tick begins.
bindings.state_table = state.new(
  "bindings",
  { bound = {}, wanted = {} },
  { outlives_scenes = true, repair = drop_misfits }
)

---The player's choice, which neither a rewind nor a saved game takes back.
bindings.kept_state_table = state.new("kept_bindings", {}, {
  outlives_scenes = true,
  is_timeless = true,
  is_saved = false,
  hashed = function()
    return true
  end,
})

local values = bindings.state_table.values
---@type retrace.Bindings
local kept = bindings.kept_state_table.values
---@type retrace.Bindings a retrace does not load files again, so these are for good
local loaded = rollback.track({})
---@type retrace.Bindings
local authored = {}

---@param actions retrace.Bindings
function bindings.set_authored(actions)
  authored = actions
end

---@param action string
---@param player integer?
---@return string
function bindings.key(action, player)
  return player and ("%d:%s"):format(player, action) or action
end

---@param key string
---@return string[]? buttons in this tick
function bindings.now(key)
  return values.bound[key] or kept[key] or loaded[key] or authored[key]
end

---@param key string
---@return string[]? buttons from the next tick on
function bindings.coming(key)
  return values.wanted[key] or bindings.now(key)
end

---@param key string
---@return string[]? buttons as the game came
function bindings.default(key)
  return loaded[key] or authored[key]
end

---@param key string
---@param buttons string[] which it keeps
function bindings.set(key, buttons)
  if modules.is_loading() then
    loaded[key] = buttons
  else
    values.wanted[key] = buttons
  end
end

---@return string[] names of every action, sorted
function bindings.actions()
  local names = {}
  for _, layer in ipairs({ values.wanted, values.bound, kept, loaded, authored }) do
    for key in next, layer do
      names[tostring(key):gsub("^%d:", "")] = true
    end
  end
  return tables.keys(names)
end

function bindings.begin_tick()
  if next(values.wanted) then
    values.bound, values.wanted = tables.copy(values.bound, values.wanted), {}
  end
end

---Makes what has been bound the player's choice.
---@return retrace.Bindings choice all that differs from the defaults
function bindings.keep()
  for key, buttons in next, tables.copy(values.bound, values.wanted) do
    local default = bindings.default(key)
    local is_default = default and table.concat(default, " ") == table.concat(buttons, " ")
    kept[key] = not is_default and buttons or nil
  end
  values.bound, values.wanted = {}, {}
  return tables.copy(kept)
end

---Forgets what has been bound, and starts from this choice.
---@param choice retrace.Bindings
function bindings.restore(choice)
  tables.refill(kept, choice)
  values.bound, values.wanted = {}, {}
end

return bindings
