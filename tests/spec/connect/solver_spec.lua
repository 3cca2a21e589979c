local beam = require("connect.beam")
local play = require("retrace.testing")
local solver = require("connect.solver")
local stage_file = require("connect.stage_file")
local stages = require("connect.stage")
local validate = require("connect.validate")

local function first_light()
  return {
    format = 1,
    size = { 8, 6 },
    pieces = {
      { type = "source", cell = { 0, 2 }, facing = "right" },
      { type = "mirror", cell = { 4, 2 }, slant = "/" },
      { type = "blocker", cell = { 6, 2 } },
      { type = "goal", cell = { 7, 0 } },
    },
    tray = { mirror = 1 },
  }
end

local function wins(stage, moves)
  local result = solver.apply(stage, moves)
  return validate(result) and beam.trace(result).won
end

local function pick(list)
  return list[math.random(#list)]
end

local function random_stage()
  local stage = { size = { math.random(3, 4), 3 }, pieces = {}, tray = {} }
  local extras = { "goal", "source", "mirror", "corner", "splitter", "pass", "blocker", "fuse" }
  local names = { "source", "goal", pick(extras), pick(extras) }
  if math.random(4) == 1 then
    names[4], names[5] = "portal", "portal"
  end
  for _, name in ipairs(names) do
    local x, y
    repeat
      x, y = math.random(stage.size[1]) - 1, math.random(stage.size[2]) - 1
    until not stages.piece_at(stage, x, y)
    table.insert(stage.pieces, pick(stages.positions(stages.new_piece(name, x, y))))
  end
  for _ = 1, 3 do
    stages.add_to_tray(
      stage,
      pick({ "mirror", "mirror", "splitter", "corner", "pass", "blocker" }),
      1
    )
  end
  return stage
end

-- Tries every piece in every cell from `first` on, lit or not.
local function fewest_by_brute_force(stage, first)
  if beam.trace(stage).won then
    return 0
  end
  local fewest = math.huge
  for cell = first, stage.size[1] * stage.size[2] - 1 do
    local x, y = cell % stage.size[1], math.floor(cell / stage.size[1])
    for name, count in pairs(stages.piece_at(stage, x, y) and {} or stage.tray) do
      for _, piece in ipairs(count > 0 and stages.positions(stages.new_piece(name, x, y)) or {}) do
        table.insert(stage.pieces, piece)
        stage.tray[name] = count - 1
        fewest = math.min(fewest, 1 + fewest_by_brute_force(stage, cell + 1))
        stage.tray[name] = count
        table.remove(stage.pieces)
      end
    end
  end
  return fewest
end

describe("Connect's solver", function()
  before_each(function()
    play.load({ objects = {} })
  end)

  it("gives the pieces to add, in the stage's own form, and leaves the stage alone", function()
    local stage = first_light()
    local moves = solver.solve(stage)
    assert.same({ { type = "mirror", cell = { 4, 0 }, slant = "/" } }, moves)
    assert.same(first_light(), stage)
    table.insert(stage.pieces, moves[1])
    assert.same({}, solver.solve(stage))
  end)

  it("says why there is no answer", function()
    local stage = first_light()
    stage.tray = { blocker = 3 }
    assert.same({ nil, "no arrangement of the pieces wins the stage" }, { solver.solve(stage) })
    table.remove(stage.pieces)
    assert.same({ nil, "the stage has no goal" }, { solver.solve(stage) })
    assert.matches("must be an object", select(2, solver.solve("stage")))
  end)

  it("needs exactly as few pieces as brute force does", function()
    local solvable = 0
    for _ = 1, os.getenv("RETRACE_LONG") and 600 or 40 do
      local stage = random_stage()
      local moves = solver.solve(stage)
      assert.equal(fewest_by_brute_force(stage, 0), moves and #moves or math.huge)
      assert.is_true(not moves or wins(stage, moves))
      solvable = solvable + (moves and 1 or 0)
    end
    assert.is_true(solvable >= 10)
  end)

  it("moves and turns unlocked pieces when adding is not enough", function()
    local stage = first_light()
    stage.pieces[2].slant, stage.pieces[2].locked = "\\", false
    stage.pieces[3].cell, stage.pieces[3].locked = { 6, 0 }, false
    stage.pieces[5] = { type = "blocker", cell = { 5, 2 } }
    stage.pieces[6] = { type = "blocker", cell = { 7, 1 } }
    local moves = solver.solve(stage)
    assert.is_true(wins(stage, moves))
    assert.same({ type = "blocker", from = { 6, 0 } }, moves[#moves])
  end)

  it("is quick on the largest board", function()
    local stage = first_light()
    stage.size, stage.tray = { 64, 64 }, { mirror = 99, splitter = 99 }
    for x = 10, 50, 10 do
      for y = 0, 62 do
        table.insert(stage.pieces, { type = "blocker", cell = { x, y + x / 10 % 2 } })
      end
    end
    stage.pieces[4].cell = { 63, 30 }
    assert.equal(10, #solver.solve(stage, 1e6))
  end)

  it("works a slice at a time, and gives up at its limit", function()
    local job = solver.start(stage_file.read("assets/stages/15-daybreak.json"), 3 * solver.SLICE)
    assert.same({ false, false, true }, { job:step(), job:step(), job:step() })
    assert.is_true(job.gave_up)
    assert.matches("gave up", job.reason)
  end)

  it("proves every shipped stage solvable, with no piece to spare, and not yet solved", function()
    local paths = stage_file.list()
    assert.is_true(#paths >= 15)
    for _, path in ipairs(paths) do
      local stage = assert(stage_file.read(path))
      local moves = assert(solver.solve(stage))
      assert.is_false(beam.trace(stage).won, path)
      assert.is_true(wins(stage, moves), path)
      for _, left in pairs(solver.apply(stage, moves).tray) do
        assert.is_true(left == 0 or next(stage.tray) == nil, path)
      end
    end
  end)
end)

describe("a bad stage", function()
  local function piece(index, key, value)
    return function(stage)
      stage.pieces[index][key] = value
    end
  end
  local function field(key, value)
    return function(stage)
      stage[key] = value
    end
  end

  local CASES = {
    {
      "a facing that its kind lacks",
      piece(1, "type", "corner"),
      'piece 1 ("corner" at [0, 2]): "facing" is "right"',
    },
    { "no pieces", field("pieces", {}), "has no source" },
    { "a shared cell", piece(3, "cell", { 4, 2 }), 'same cell as piece 2 ("mirror" at [4, 2])' },
    {
      "a cell off the board",
      piece(4, "cell", { 8, 0 }),
      'piece 4 ("goal" at [8, 0]): its cell is off',
    },
    { "half a cell", piece(4, "cell", { 0.5, 0 }), 'piece 4 ("goal"): "cell" must be two whole' },
    {
      "an unknown type",
      piece(2, "type", "../game"),
      'unknown type "../game"; the types are source',
    },
    { "a misspelt key", piece(2, "lockd", false), 'unknown key "lockd"' },
    { "a lock in words", piece(2, "locked", "no"), '"locked" is "no"' },
    { "a huge size", field("size", { 1e9, 6 }), '"size" is [1000000000, 6]' },
    { "an endless size", field("size", { math.huge, 6 }), '"size" must be two whole numbers' },
    { "a later format", field("format", 2), "must be the number 1" },
    { "a null", piece(2, "slant", require("retrace").json.null), '"slant" is null' },
    { "a goal in the tray", field("tray", { goal = 1 }), "a goal cannot be in the tray" },
    { "a debt in the tray", field("tray", { mirror = -1 }), 'tray: "mirror" is -1' },
    { "a number for a piece", field("pieces", { 7 }), "piece 1 must be an object" },
  }
  for _, case in ipairs(CASES) do
    it("is refused for " .. case[1], function()
      local stage = first_light()
      case[2](stage)
      local valid, problem = validate(stage)
      assert.is_nil(valid)
      assert.matches(case[3], problem, 1, true)
    end)
  end
end)
