-- The Lua heap that each of a scene's 10,000 objects takes, with its share of the file's text.
local bench = require("tests.bench.support.bench")

local COUNT = 10000

-- Each is the inside of an object's description, with N for its number.
local NAMED = '"name": "oN", "position": [N, 0], '
local KINDS = {
  { "a sprite", '"position": [N, 0], "components": { "sprite": {} }' },
  { "a prefab", '"position": [N, 0], "prefab": "mover"' },
  { "a named prefab", NAMED .. '"prefab": "mover"' },
  {
    "with a property of its own",
    NAMED .. '"prefab": "mover", "components": { "mover": { "speed": N } }',
  },
  {
    "a named shape and script",
    NAMED .. '"components": { "shape": { "radius": 4 }, "mover": { "speed": N } }',
  },
  {
    "a named body with a shape of its own",
    NAMED .. '"components": { "shape": { "size": [8, N] }, "body": { "type": "static" } }',
  },
}

local function write_scene(path, inside)
  local objects = { '{ "components": { "scales": {} } }' }
  for number = 1, COUNT do
    objects[number + 1] = "{ " .. inside:gsub("N", number) .. " }"
  end
  local file = assert(io.open(path, "w"))
  assert(file:write('{ "objects": [', table.concat(objects, ",\n"), "] }"))
  assert(file:close())
end

local entrants = { rounds = 1 }
for at, kind in ipairs(KINDS) do
  local command = bench.retrace(
    "run",
    "--project",
    "tests/bench/heap/game",
    "--headless",
    "--release",
    "--ticks",
    9
  )
  command.env.SCENE = os.tmpname()
  write_scene(command.env.SCENE, kind[2])
  entrants[at] = { kind[1], command }
end

local results = bench.compare("Lua heap for an object from a scene", entrants)
for _, entrant in ipairs(entrants) do
  results:figure("bytes_an_object", entrant[1], { at_most = 1375 })
  os.remove(entrant[2].env.SCENE)
end
