-- Turns the step's contact events into `on_contact` and `on_separate`.
local callbacks = require("retrace.core.objects.callbacks")
local clock = require("retrace.core.sim.clock")
local native = require("retrace.base.native")
local simulation = require("retrace.features.physics.simulation")
local store = require("retrace.core.store")
local vec = require("retrace.base.vec")

local C = native.C

local contacts = {}

---@class retrace.ContactsRuntime
---@field untold table<string, boolean>|false pairs that met after one was destroyed: nobody hears of it, nor of its end
---@field deaths_seen integer how many objects had died when the touches of the dead were last ended
---@field parted retrace.Object[][]|false pairs that a save has as touching, and that are far apart or out of play

---@type retrace.ContactsRuntime
contacts.runtime = { untold = false, deaths_seen = -1, parted = false }

---@param handle any a C `Handle`
---@return retrace.Object? object unless it can no longer be read
function contacts.object_of(handle)
  return store.world.generation[handle.slot] == handle.generation and store.objects[handle.slot]
    or nil
end

---@param first retrace.Object
---@param second retrace.Object
---@return string
local function pair_key(first, second)
  return first.spawn_number .. " " .. second.spawn_number
end

---@param object retrace.Object
---@param name string
---@return boolean
local function listens(object, name)
  if not clock.runs(object.slot) then
    return false
  end
  for _, component in ipairs(store.components[object.slot]) do
    if callbacks.method(component, name) then
      return true
    end
  end
  return false
end

---A C `Contact` as one of its objects sees it.
---@param contact any
---@param side 1|-1 1 for the first object
---@return {point: retrace.Vec, normal: retrace.Vec}
function contacts.describe(contact, side)
  -- Adding to 0 turns -0 into 0.
  return {
    point = vec(contact.point.x, contact.point.y, contact.point_z),
    normal = vec(
      0 + side * contact.normal.x,
      0 + side * contact.normal.y,
      0 + side * contact.normal_z
    ),
  }
end

---The second still hears of it if the first destroys itself, as a bullet does.
---@param first retrace.Object
---@param second retrace.Object
---@param contact any
local function begin(first, second, contact)
  if not (store.is_alive(first) and store.is_alive(second)) then
    local untold = contacts.runtime.untold or {}
    untold[pair_key(first, second)], contacts.runtime.untold = true, untold
    return
  end
  if listens(first, "on_contact") then
    callbacks.notify(first, "on_contact", second, contacts.describe(contact, 1))
  end
  if listens(second, "on_contact") then
    callbacks.notify(second, "on_contact", first, contacts.describe(contact, -1))
  end
end

---@param first retrace.Object
---@param second retrace.Object
local function finish(first, second)
  local untold = contacts.runtime.untold
  if untold and untold[pair_key(first, second)] then
    return
  end
  if listens(first, "on_separate") then
    callbacks.notify(first, "on_separate", second)
  end
  if listens(second, "on_separate") then
    callbacks.notify(second, "on_separate", first)
  end
end

local function finish_parted()
  local parted = contacts.runtime.parted
  contacts.runtime.parted = false
  for _, pair in ipairs(parted or {}) do
    if store.is_readable(pair[1]) and store.is_readable(pair[2]) then
      finish(pair[1], pair[2])
    end
  end
end

---Calls `on_contact` and `on_separate` for what the last step found.
function contacts.deliver()
  if contacts.runtime.parted then
    finish_parted()
  end
  for index = 0, C.physics_event_count(simulation.physics) - 1 do
    simulation.events_told = index + 1
    local event = C.physics_event(simulation.physics, index)
    local first = contacts.object_of(event.contact.first)
    local second = contacts.object_of(event.contact.second)
    if first and second and event.began then
      begin(first, second, event.contact)
    elseif first and second then
      finish(first, second)
    end
  end
  simulation.events_told = math.huge
end

---@alias retrace.PairVisitor fun(first: retrace.Object, second: retrace.Object)

---Visits the pairs whose parting is still to be told.
---@param visit retrace.PairVisitor
---@return table<string, true>? unheard the pairs whose meeting is still to be told
local function each_untold_event(visit)
  local unheard
  for index = simulation.events_told, C.physics_event_count(simulation.physics) - 1 do
    local event = C.physics_event(simulation.physics, index)
    local first = contacts.object_of(event.contact.first)
    local second = contacts.object_of(event.contact.second)
    if first and second and event.began then
      unheard = unheard or {}
      unheard[pair_key(first, second)] = true
    elseif first and second then
      visit(first, second)
    end
  end
  return unheard
end

---Visits each pair that scripts know to be touching, the older object first.
---@param visit retrace.PairVisitor
function contacts.each_told(visit)
  for _, pair in ipairs(contacts.runtime.parted or {}) do
    visit(pair[1], pair[2])
  end
  local unheard = each_untold_event(visit)
  for index = 0, C.physics_contact_count(simulation.physics) - 1 do
    local contact = C.physics_contact(simulation.physics, index)
    local first, second = contacts.object_of(contact.first), contacts.object_of(contact.second)
    if first and second and not (unheard and unheard[pair_key(first, second)]) then
      visit(first, second)
    end
  end
end

---Says, after a load, whether scripts know two objects to be touching. The next step tells them if
---that is not so.
---@param first retrace.Object
---@param second retrace.Object
---@param is_told boolean
function contacts.set_told(first, second, is_told)
  if
    not C.physics_set_touching(simulation.physics, first.slot, second.slot, is_told) and is_told
  then
    local parted = contacts.runtime.parted or {}
    parted[#parted + 1], contacts.runtime.parted = { first, second }, parted
  end
end

---Ends the touches of every body that has been destroyed, while those objects can still be read.
---It is called for each of them as it is buried, and only the first call has work to do.
function contacts.part_with_the_dead()
  local deaths = tonumber(store.world.spawn_count) - store.world.alive_count
  if deaths ~= contacts.runtime.deaths_seen and not clock.is_rewinding then
    contacts.runtime.deaths_seen = deaths
    C.physics_end_lost_contacts(simulation.physics)
    contacts.deliver()
  end
end

---Call it when a tick or a scene is over.
function contacts.forget()
  contacts.runtime.untold, contacts.runtime.deaths_seen = false, -1
  contacts.runtime.parted = false
end

return contacts
