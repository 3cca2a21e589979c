-- Runs every command and code sample in the README and the manual.
--
-- Commands are typed into a shell, and JSON that is a scene or a part of one is played. Any other
-- block needs a trial in manual/trials/, or a line in manual/elsewhere.lua.
local e2e = require("tests.e2e.support.harness")
local elsewhere = require("tests.e2e.manual.elsewhere")
local new_game = require("tests.e2e.manual.project")
local pages = require("tests.e2e.manual.pages")
local shell = require("tests.e2e.manual.shell")
local system = require("tests.e2e.support.system")
local trials = require("tests.e2e.manual.trials")
local try = require("tests.e2e.manual.try")

local function is_shell(block)
  return block.language == "sh" or block.language == "console"
end

local function copy_files(project, folder)
  for _, name in ipairs(system.list(folder)) do
    if name:find("%.lua$") or name:find("%.md$") then
      project:write(folder .. "/" .. name, e2e.read(folder .. "/" .. name))
    end
  end
end

-- The anchors that GitHub gives a page's headings.
local function anchors_of(path)
  local anchors = {}
  for heading in ("\n" .. pages.prose_of(path)):gmatch("\n#+ ([^\n]+)") do
    anchors[heading:lower():gsub("[^%w _\128-\255-]", ""):gsub(" ", "-")] = true
  end
  return anchors
end

describe("the manual", function()
  after_each(e2e.cleanup)

  it("has no block that nothing runs, and no trial without a block", function()
    local lists, used, problems = { elsewhere.blocks, trials.in_game, trials.outside }, {}, {}
    for _, block in ipairs(pages.blocks()) do
      local is_run = is_shell(block) or block.language == "json" and try.scene_of(block.code)
      for _, entries in ipairs(lists) do
        local entry = pages.entry_for(block, entries)
        used[entry or false], is_run = true, is_run or entry
      end
      problems[#problems + 1] = not is_run and block.place .. " needs a trial" or nil
    end
    for _, entries in ipairs(lists) do
      for _, entry in ipairs(entries) do
        local problem = ("no block of %s has %s"):format(entry[1], entry[2])
        problems[#problems + 1] = not used[entry] and problem or nil
      end
    end
    assert.equal("", table.concat(problems, "\n"))
  end)

  it("has samples that do what it says, with no warning", function()
    local project = new_game()
    project:write("README.md", e2e.read("README.md"))
    for _, folder in ipairs({
      "docs",
      "tests/e2e/support",
      "tests/e2e/manual",
      "tests/e2e/manual/trials",
    }) do
      copy_files(project, folder)
    end
    local result = project:run({ "test", "tests/e2e/manual/in_game.lua", seconds = 600 })
    assert(result.status == 0, result.stdout .. result.stderr)
    -- One trial damages a save on purpose.
    assert.equal("", (result.stderr:gsub("[^\n]*quick.json[^\n]*damaged[^\n]*\n", "")))
  end)

  for _, block in ipairs(pages.blocks()) do
    local trial = pages.entry_for(block, trials.outside)
    if trial then
      it("has a sample that works at " .. block.place, function()
        trial[3](block.code, new_game())
      end)
    end
  end

  for _, path in ipairs(pages.paths()) do
    it("has commands that work in " .. path, function()
      local project = new_game()
      project:write("tests/lift_spec.lua", try.sample("testing", "describe("))
      project:write("stage.json", try.sample("connect", '"First light"'))
      for _, block in ipairs(pages.blocks_of(path)) do
        if is_shell(block) and not pages.entry_for(block, elsewhere.blocks) then
          shell.follow(project, block)
        end
      end
      for quoted in pages.prose_of(path):gmatch("`([^`]+)`") do
        if quoted:find("^retrace ") or quoted:find("^%./dev ") then
          shell.try_quoted(project, (quoted:gsub("%s+", " ")))
        end
      end
    end)
  end

  it("links only to files and headings that exist", function()
    local paths, broken = pages.paths(), {}
    for _, name in ipairs(system.list("docs/reference")) do
      table.insert(paths, "docs/reference/" .. name)
    end
    for _, path in ipairs(paths) do
      for file, anchor in pages.prose_of(path):gmatch("%]%(([%w_./-]*)#?([^):]*)%)") do
        local target = file == "" and path or path:gsub("[^/]*$", "") .. file
        if not (system.exists(target) and (anchor == "" or anchors_of(target)[anchor])) then
          table.insert(broken, ("%s: %s#%s"):format(path, file, anchor))
        end
      end
    end
    assert.equal("", table.concat(broken, "\n"))
  end)
end)
