-- Follows docs/tutorial.md as a reader would, with the game running throughout.
-- A `lua` block is a new file, and a `diff` block an edit, of the last file named before it.
local e2e = require("tests.e2e.support.harness")
local pages = require("tests.e2e.manual.pages")

local function side_of(diff, other_side)
  local lines = {}
  for mark, line in diff:gmatch("(.)([^\n]*)\n") do
    lines[#lines + 1] = mark ~= other_side and line or nil
  end
  return table.concat(lines, "\n")
end

local function run_line(reader, line)
  local project, words = reader.project, {}
  for word in line:gmatch("%S+") do
    words[#words + 1] = word
  end
  local program = table.remove(words, 1)
  if program == "cd" then
    project.folder = project:path(words[1])
  elseif program == "dist/play" then
    reader.played = project:output({ program = project:path(program), "--ticks", 9, "--dump", "-" })
  elseif words[1] == "run" then
    reader.game = project:start({ "run", "--headless" })
    reader.game:wait_until("it answers", function()
      return project:run({ "eval", "rt.tick()" }).status == 0
    end)
  else
    assert.equal("retrace", program)
    reader.printed[words[1]] = project:output(words)
  end
end

local function follow(reader, language, file, code)
  if language == "sh" then
    for line in code:gmatch("[^\n]+") do
      run_line(reader, line)
    end
  elseif language == "diff" then
    reader.project:edit(file, side_of(code, "+"), side_of(code, "-"))
    reader.game:wait_for("reloaded " .. file)
  else
    reader.project:save(file, code)
  end
end

describe("the tutorial", function()
  after_each(e2e.cleanup)

  it("leads from an empty folder to a packed game", function()
    local reader = { project = e2e.project(), printed = {} }
    for _, block in ipairs(pages.blocks_of("docs/tutorial.md")) do
      follow(reader, block.language, block.prose:match(".*`(%a+/[%w_/]+%.%a+)`"), block.code)
    end

    local wasp = 'rt.find("wasp")'
    assert.equal("2\n", reader.project:output({ "eval", wasp .. ':get("history").seconds' }))
    assert.not_matches("error", reader.game:stop().stderr)
    assert.matches("3 successes / 0 failures", reader.printed.test)
    assert.matches('"name": "wasp".-"speed": 240', reader.played)
  end)
end)
