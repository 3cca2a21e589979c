local Picture = require("tests.e2e.support.picture")
local counter = require("tests.e2e.support.counter")
local e2e = require("tests.e2e.support.harness")
local rt = require("retrace")

local SCENE = "assets/scenes/main.json"

local function utf16(text, is_big_endian)
  return (
    ("\239\187\191" .. text):gsub("[^\128-\191][\128-\191]*", function(character)
      local code = character:byte() % 2 ^ (#character == 1 and 7 or 7 - #character)
      for index = 2, #character do
        code = code * 64 + character:byte(index) % 64
      end
      local bytes = string.char(code % 256, math.floor(code / 256))
      return is_big_endian and bytes:reverse() or bytes
    end)
  )
end

local SPELLINGS = {
  ["a byte order mark"] = function(text)
    return "\239\187\191" .. text
  end,
  ["CRLF"] = function(text)
    return (text:gsub("\n", "\r\n"))
  end,
  ["UTF-16 and CRLF"] = function(text)
    return utf16(text:gsub("\n", "\r\n"), false)
  end,
  ["big-endian UTF-16"] = function(text)
    return utf16(text, true)
  end,
}

local GAME = {
  ["assets/project.json"] = '{\n "title": "ゲーム",\n "start": "一面",\n}\n',
  ["assets/scenes/一面.json"] = [[
// a comment
{ "objects": [ /* another */ { "prefab": "é", "position": [0.5, 0], }, ] }
]],
  ["assets/prefabs/é.json"] = '{\n "components": { "ゲーム 1/敵": { "speed": 1.5 } }\n}\n',
  ["scripts/ゲーム 1/敵.lua"] = [==[
local rt = require("retrace")
local Enemy = rt.behaviour({ properties = { speed = 0, cry = [[が
お]] } })
function Enemy:update()
  self.object.x = self.object.x + self.speed * tonumber("0.25")
  print(self.cry, self.object.x, ("%.2f"):format(self.speed))
  assert(rt.tick() < 2, "倒れた")
end
return Enemy
]==],
}

local function assert_plays(project, env)
  local result = project:run({ "run", "--ticks", 1, "--dump", "-", env = env })
  assert.equal("が\nお\t0.875\t1.50\n", result.stderr)
  assert.same({ 0.875, 0, 0 }, rt.json.decode(result.stdout).objects[1].position)
  result = project:run({ "run", "--ticks", 2, "--set", "é.position=0.25,1.5", env = env })
  assert.matches("0.625", result.stdout, 1, true)
  assert.matches("scripts/ゲーム 1/敵.lua:7: 倒れた", result.stderr, 1, true)
end

describe("ordinary files", function()
  after_each(e2e.cleanup)

  for name, respell in pairs(SPELLINGS) do
    it("load the same with " .. name, function()
      local project = e2e.project({}, "私の ゲーム")
      for path, text in pairs(GAME) do
        project:write(path, respell(text))
      end
      assert_plays(project)
    end)
  end

  it("load the same under a locale that writes a decimal comma", function()
    local project = e2e.project(GAME)
    e2e.output({ "localedef", "-i", "de_DE", "-f", "ISO-8859-1", project:path("de_DE") })
    local env = { LOCPATH = project.folder, LC_ALL = "de_DE" }
    assert.equal("0,5", e2e.output({ "printf", "%.1f", "5e-1", env = env }))
    assert_plays(project, env)
    -- A library that a script loads may switch the whole process over.
    project:edit("scripts/ゲーム 1/敵.lua", "local rt", 'assert(os.setlocale("")) local rt')
    assert_plays(project, env)
  end)

  it("reload from a folder with a Japanese name", function()
    local project = e2e.project(GAME, "私の ゲーム")
    local game = project:start({ "run", "--headless" })
    game:wait_for("倒れた")
    project:save(
      "scripts/ゲーム 1/敵.lua",
      utf16(counter.script("mended"):gsub("step", "speed"))
    )
    game:wait_for("mended 1.5")
  end)
end)

describe("a wrong file", function()
  after_each(e2e.cleanup)

  local function object(text)
    return { [SCENE] = '{ "objects": [\n' .. text .. "\n] }" }
  end

  -- The files, and what the message must say.
  local cases = {
    ["a misspelt key"] = { object('{ "postion": [1, 2] }'), "main.json:2", "postion", '"position"' },
    ["a misspelt component"] = {
      object('{ "components": { "countr": {} } }'),
      "main.json:2",
      '"counter"',
    },
    ["a value of the wrong type"] = {
      object('{ "components": { "counter": { "step": "fast" } } }'),
      "main.json:2",
      "step",
      '"fast"',
      "a number",
    },
    ["a number that overflows"] = { object('{ "position": [1e999, 0] }'), "main.json:2" },
    ["broken JSON"] = { object('{ "name": "a" "layer": 1 }'), "main.json:2:15" },
    ["an empty scene file"] = { { [SCENE] = "" }, "main.json" },
    ["a newer format"] = { { [SCENE] = '{ "format": 2, "thing": 1 }' }, "main.json:1", "newer" },
    ["a prefab cycle"] = {
      {
        [SCENE] = '{ "objects": [{ "prefab": "hen" }] }',
        ["assets/prefabs/hen.json"] = '{ "children": [{ "prefab": "egg" }] }',
        ["assets/prefabs/egg.json"] = '{ "prefab": "hen" }',
      },
      "hen",
      "egg",
    },
    ["JSON nested past the limit"] = { { [SCENE] = ("["):rep(100000) }, "main.json:1", "200" },
    ["objects nested past the limit"] = {
      object(('{ "children": ['):rep(70) .. ("]}"):rep(70)),
      "64",
    },
    ["more objects than the pool may hold"] = {
      { [SCENE] = '{ "pool": { "limit": 2 }, "objects": [{}, {}, {}] }' },
      "pool.limit",
    },
    ["a script that is not text"] = {
      { ["scripts/counter.lua"] = "\27LJ\2\255\0\0" },
      "scripts/counter.lua",
    },
    ["an action with an unknown key"] = {
      { ["assets/project.json"] = '{ "start": "main", "actions": { "fire": ["spcae"] } }' },
      "project.json:1",
      '"space"',
    },
  }

  local function assert_refused(project, ...)
    for _, command in ipairs({ { "run", "--ticks", 1 }, { "check" } }) do
      local result = project:run(command)
      assert.equal(1, result.status)
      for _, text in ipairs({ ... }) do
        assert.matches(text, result.stderr, 1, true)
      end
      assert.not_matches("retrace/[%w/]+%.lua", result.stderr)
    end
  end

  for name, case in pairs(cases) do
    it("is explained when it has " .. name, function()
      assert_refused(counter.project(case[1]), unpack(case, 2))
    end)
  end

  it("is refused when it is too large to read", function()
    local project = counter.project()
    e2e.output({ "truncate", "--size=1G", project:path(SCENE) })
    assert_refused(project, "main.json", "64 M")
  end)

  it("is refused when its prefabs multiply past any pool", function()
    local project = counter.project({ [SCENE] = '{ "objects": [{ "prefab": "p1" }] }' })
    project:write("assets/prefabs/p41.json", "{}")
    for level = 1, 40 do
      local child = { prefab = "p" .. level + 1 }
      project:write(("assets/prefabs/p%d.json"):format(level), { children = { child, child } })
    end
    assert_refused(project, "pool.limit")
  end)
end)

describe("an image that cannot be used", function()
  after_each(e2e.cleanup)

  local function project_with(image)
    local sprite = { position = { 32, 32 }, components = { sprite = { image = image } } }
    local view = { size = { 64, 64 }, background = "#000" }
    return counter.project({ [SCENE] = { view = view, objects = { sprite, sprite } } })
  end

  it("is drawn as a placeholder with one warning, and fails the check", function()
    local project = project_with("gone.png")
    local result = project:run({ "run", "--ticks", 5, "--screenshot", "shot.png" })
    assert.equal(0, result.status)
    assert.equal(1, select(2, result.stderr:gsub("gone%.png", "")))
    assert.is_true(e2e.picture(project:path("shot.png")):count(function(red)
      return red > 100
    end) > 100)
    result = project:run({ "check" })
    assert.equal(1, result.status)
    assert.matches("main.json:1.*gone.png", result.stderr)
  end)

  it("fails the check when it is wider than the limit", function()
    local project = project_with("huge.png")
    Picture.write_plain(project:path("assets/huge.png"), 20000, 1, 0, 0, 0)
    local result = project:run({ "check" })
    assert.equal(1, result.status)
    assert.matches("huge.png.*16,?384", result.stderr)
  end)
end)
