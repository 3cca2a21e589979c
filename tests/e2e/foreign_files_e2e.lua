-- Files from other languages, systems and tools.
local e2e = require("tests.e2e.support.harness")

local HELLO_IN_SHIFT_JIS = "\130\177\130\241\130\201\130\191\130\205\149\92\142\166"
local UNREAD = {
  ["EUC-JP"] = "\164\179\164\243\164\203\164\193\164\207",
  ["GBK"] = "\196\227\186\195",
  ["Windows-1251"] = "\207\240\232\226\229\242",
}
local HELLO, WIDE_SPACE = "こんにちは表示", "\227\128\128"
local COMPOSED, DECOMPOSED = "\227\129\140\195\169", "\227\129\139\227\130\153e\204\129"

local function game(component, files)
  files["assets/project.json"] = "{}"
  files["assets/scenes/main.json"] = files["assets/scenes/main.json"]
    or ('{ "objects": [{ "name": "it", "components": { %s } }] }'):format(component)
  return e2e.project(files)
end

local function script(body)
  return ('local B = require("retrace").behaviour({})\nfunction B:start()\n%s\nend\nreturn B'):format(
    body
  )
end

local function complaint(project, arguments)
  local result = project:run(arguments or { "check" })
  assert.equal(1, result.status)
  return result.stderr
end

describe("a foreign file", function()
  after_each(e2e.cleanup)

  it("in Shift-JIS is read, as a script and as a scene", function()
    local project = game(('"b": {},\129\64"text": { "text": "%s" }'):format(HELLO_IN_SHIFT_JIS), {
      ["scripts/b.lua"] = script(
        ('print("%s", self.object:get("text").text)'):format(HELLO_IN_SHIFT_JIS)
      ),
    })
    assert.matches(HELLO .. "\t" .. HELLO, project:output({ "run", "--ticks", "1" }))
  end)

  for name, hello in pairs(UNREAD) do
    it("in " .. name .. " is refused as a scene or a map, at its place", function()
      local problems = complaint(game("", {
        ["assets/scenes/main.json"] = ('{ "objects": [\n{ "name": "%s" }] }'):format(hello),
        ["assets/a.tmx"] = ('<map>\n<layer name="%s"/></map>'):format(hello),
      }))
      assert.matches(
        "main.json:2:12: this text is in an encoding [^\n]*save the file as UTF%-8",
        problems
      )
      assert.matches("a.tmx:2:%d+: this text is in an encoding", problems)
    end)

    it("in " .. name .. " is warned of as a script or as text, but not for a comment", function()
      local project = game(('"b": {} /* %s */'):format(hello), {
        ["scripts/b.lua"] = script(
          ('-- %s\nprint("%s" == require("retrace").files.read("assets/a.txt"))'):format(
            hello,
            hello
          )
        ),
        ["assets/a.txt"] = hello,
      })
      local result = project:run({ "run", "--ticks", "1" })
      assert.equal("true\n", result.stdout)
      assert.matches(
        "b.lua:4:8: this text is not UTF%-8[^\n]*save the file as UTF%-8",
        result.stderr
      )
      assert.matches("a.txt:1:%d: this text is not UTF%-8", result.stderr)
    end)
  end

  it("that is marked as UTF-8 and goes on in UTF-16 is refused", function()
    local map = "\239\187\191<\0a\0>\0" .. ("\21\236"):rep(400)
    assert.matches(
      "a.tmx:1:2: the XML has a zero byte",
      complaint(game("", { ["assets/a.tmx"] = map }))
    )
  end)

  it("may be indented with U+3000, which stays in its strings", function()
    local body = ("local x = 1 -- it's\n@x = 2\n@print(x,@#'\\'@', #[==[@]]]==]) --[[ \" ]]@x = 3 print(x)"):gsub(
      "@",
      WIDE_SPACE
    )
    local project = game('"b": {}', { ["scripts/b.lua"] = script(body) })
    assert.equal("2\t4\t5\n3\n", project:output({ "run", "--ticks", "1" }))
  end)

  it("is found, and reloaded, by either spelling of its name", function()
    for on_disk, asked in pairs({ [DECOMPOSED] = COMPOSED, [COMPOSED] = DECOMPOSED }) do
      local file = ("scripts/%s/%s.lua"):format(on_disk, on_disk)
      local project = game('"b": {}', {
        [file] = 'print("first")',
        ["scripts/b.lua"] = ('require("%s.%s")\n'):format(asked, asked) .. script(""),
      })
      local running = project:start({ "run", "--headless" })
      running:wait_for("first")
      project:save(file, 'print("second")')
      running:wait_for("second")
      running:stop()
    end
  end)

  it("of a kind that is not read is named", function()
    local ldtk = '{ "__header__": { "fileType": "LDtk Project JSON" }, "levels": [] }'
    local project = game('"tilemap": { "map": "world.ldtk" }', { ["assets/world.ldtk"] = ldtk })
    assert.matches("this is an LDtk project", complaint(project))
    assert.matches(
      "this is an LDtk project",
      complaint(project, { "run", "assets/world.ldtk", "--ticks", "1" })
    )
    project = game('"sprite": { "image": "a.png" }', { ["assets/a.png"] = "RIFF....WEBPVP8 " })
    assert.matches("this is a WebP picture", complaint(project))
  end)

  it("of Automapping rules passes the check", function()
    local rules = [[<map width="1" height="1" tilewidth="8" tileheight="8">
      <tileset firstgid="1" source=":/automap-tiles.tsx"/>
      <layer name="input_ground"><data encoding="csv">5</data></layer>
      <objectgroup name="output_things"><object id="1" type="walker">
        <properties><property name="a" value="b"/></properties></object></objectgroup></map>]]
    assert.matches(
      "0 problems",
      game("", { ["assets/maps/rules.tmx"] = rules }):output({ "check" })
    )
  end)

  it("in a library fails the check only if something requires it", function()
    local project = game('"b": {}', {
      ["scripts/b.lua"] = script('require("lib.kit")'),
      ["scripts/lib/kit/init.lua"] = "return {}",
      ["scripts/lib/kit/lua53.lua"] = "return 1 // 2",
      ["scripts/lib/kit/demo.lua"] = "function love.draw() end",
    })
    local result = project:run({ "check" })
    assert.equal(0, result.status)
    assert.matches("lua53.lua:1:.*nothing requires this file", result.stderr)
    project:write("scripts/lib/kit/init.lua", 'return function() require "lib.kit.demo" end')
    assert.matches("demo.lua:1:", complaint(project))
  end)
end)
