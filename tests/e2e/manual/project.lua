-- The game that the manual's samples are tried in. It has the scenes and files that they name.
local e2e = require("tests.e2e.support.harness")
local try = require("tests.e2e.manual.try")

local PICTURES = { "flag", "hero", "images/cave", "images/frame", "images/ui", "images/wasp" }

local CAVE = [[
<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="cave" tilewidth="16" tileheight="16" tilecount="2" columns="2">
  <image source="../images/cave.png"/>
  <tile id="1" class="lava"><properties><property name="heat" type="int" value="3"/></properties></tile>
 </tileset>
 <layer name="walls" width="2" height="1"><data encoding="csv">2,1</data></layer>
</map>]]

local LIFT = try.sample("scenes", '"name": "lift"')

local function hero_sheet()
  local frames, tags = {}, {}
  for index, name in ipairs({ "idle", "walk", "attack" }) do
    frames[index] = { frame = { x = 8 * index, y = 0, w = 8, h = 8 }, duration = 100 }
    tags[index] = { name = name, from = index - 1, to = index - 1 }
  end
  return { frames = frames, meta = { image = "hero.png", frameTags = tags } }
end

return function()
  local project = e2e.project({
    ["assets/project.json"] = { actions = { fire = { "space" } } },
    ["assets/hero.json"] = hero_sheet(),
    ["assets/maps/cave.tmx"] = CAVE,
    ["assets/prefabs/shot.json"] = '{ "components": { "shape": {} } }',
    ["assets/scenes/lift.json"] = LIFT,
  })
  for _, name in ipairs({ "main", "level", "garden", "cave" }) do
    project:write("assets/scenes/" .. name .. ".json", LIFT)
  end
  local picture = e2e.read(e2e.root .. "/examples/assets/maps/clockwork/iron.png")
  for _, name in ipairs(PICTURES) do
    project:write("assets/" .. name .. ".png", picture)
  end
  return project
end
