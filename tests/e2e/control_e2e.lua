local e2e = require("tests.e2e.support.harness")
local system = require("tests.e2e.support.system")

local SCRIPT = [[
local rt = require("retrace")
local Dial = rt.behaviour({
  properties = { speed = { default = 1, min = -10, max = 10 }, note = "" },
  state = { changes = 0 },
})
function Dial:start() rt.pause(true) print("ready") io.stdout:flush() end
function Dial:on_property() self.changes = self.changes + 1 end
return Dial
]]

local SCENE = [[
{ "objects": [ // one dial
  { "name": "dial", "components": { "dial": { "speed": 2 } } } ] }
]]

-- Gives SIGXFSZ (25), which the runtime ignores, its default action back.
local DIE_AT_THE_LIMIT = [[
local ffi = require("ffi")
ffi.cdef('void *set_signal(int number, void *handler) __asm__("signal");')
ffi.C.set_signal(25, nil)
]]

local FILE = "assets/scenes/main.json"

describe("a terminal", function()
  local project

  local function start(...)
    local game = project:start({ "run", "main", "--headless", ... })
    game:wait_for("ready")
    return game
  end

  local function assert_fails(message, command)
    local result = project:run(command)
    assert.same({ 1, "" }, { result.status, result.stdout })
    assert.matches(message, result.stderr, 1, true)
  end

  before_each(function()
    project = e2e.project({ ["scripts/dial.lua"] = SCRIPT, [FILE] = SCENE })
  end)

  after_each(e2e.cleanup)

  it("gets, sets and evaluates in a paused game", function()
    start()
    project:output({ "set", "dial.dial.speed", "-5" })
    project:output({ "set", "dial.dial.note", "123" })
    assert_fails("a number from -10 to 10", { "set", "dial.dial.speed", "11" })
    assert_fails('did you mean "speed"', { "get", "dial.dial.sped" })
    assert.equal("-5\n", project:output({ "get", "dial.dial.speed" }))
    assert.equal('"123"\n', project:output({ "get", "dial.dial.note" }))
    assert.equal("2\n", project:output({ "get", "dial.dial.changes" }))
    assert.equal("false\n", project:output({ "eval", "not rt.paused()" }))
    assert.equal(
      '[1,"dial"]\n',
      project:output({ "eval", "local n = 1\nreturn n, rt.find('dial')" })
    )
    assert.matches('"speed":%-5', project:output({ "eval", "rt.find('dial'):get('dial')" }))
    assert_fails("eval:1: boom", { "eval", "error('boom')" })
  end)

  it("saves a tweak without a reload, and says at the end what is unsaved", function()
    local game = start("--set", "dial.x=9")
    project:output({ "set", "dial.dial.speed", "0.1" })
    assert.equal("saved 1 tweak to " .. FILE .. "\n", project:output({ "save" }))
    assert.equal(SCENE:gsub("2", "0.1"), project:read(FILE))
    assert.equal("nothing to save\n", project:output({ "save" }))

    project:output({ "eval", "rt.spawn({ name = 'spark' })" })
    project:output({ "set", "spark.layer", "3" })
    assert_fails("spark.layer was not saved", { "save" })
    project:output({ "eval", "rt.quit()" })
    game:wait()
    assert.matches("quit with 1 tweak unsaved: spark.layer", game:stderr())
    assert.not_matches("reloaded", game:stderr())
  end)

  -- A limit on the size of files stops the write part of the way through.
  local function start_with_little_room()
    local long = SCENE .. ("// padding\n"):rep(1000)
    project:write(FILE, long)
    local script = 'ulimit -c 0; ulimit -f 4; exec "$0" run main --headless'
    local game = project:start({ "-c", script, system.binary, program = "/bin/sh" })
    game:wait_for("ready")
    project:output({ "set", "dial.dial.speed", "3" })
    return game, long
  end

  it("leaves the scene whole when the game is killed in mid-save", function()
    local game, long = start_with_little_room()
    project:output({ "eval", DIE_AT_THE_LIMIT })
    assert.equal(1, project:run({ "save" }).status)
    assert.equal(128 + 25, game:wait().status)
    assert.equal(long, project:read(FILE))
    project:output({ "check" })
  end)

  it("leaves the scene whole and the tweak unsaved when there is no room", function()
    local game, long = start_with_little_room()
    assert_fails(FILE, { "save" })
    assert.equal(long, project:read(FILE))
    game:stop()
    assert.matches("1 tweak unsaved", game:stderr())
  end)

  it("saves a stock scene as a copy in the project", function()
    local game = project:start({ "run", "hub", "--headless" })
    game:wait_until("it answers", function()
      return project:run({ "set", "heading.x", "70" }).status == 0
    end)
    project:output({ "save" })
    assert.matches('"position": [70, 58]', project:read("assets/scenes/hub.json"), 1, true)
  end)

  it("tells two games apart, and is not misled by one that crashed", function()
    assert_fails("no game is running", { "get", "dial.x" })
    local first, second = start("--set", "dial.x=1"), start("--set", "dial.x=2")
    assert_fails("--pid " .. second.id, { "get", "dial.x" })
    assert.equal("1\n", project:output({ "get", "dial.x", "--pid", first.id }))
    first:signal("KILL")
    first:wait()
    assert.equal("2\n", project:output({ "get", "dial.x" }))
  end)

  it("cannot reach a game that runs as a player gets it", function()
    start("--release")
    assert_fails("no game is running", { "eval", "1" })
  end)
end)
