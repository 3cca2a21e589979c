-- Reads the README and the manual, from the working directory. docs/reference/ is generated, and has
-- no samples.
local lfs = require("lfs")

local pages = {}

function pages.read(path)
  local file = assert(io.open(path, "rb"))
  local text = file:read("*a")
  file:close()
  return text
end

function pages.paths()
  local paths = { "README.md" }
  for name in lfs.dir("docs") do
    paths[#paths + 1] = name:find("%.md$") and "docs/" .. name or nil
  end
  table.sort(paths)
  return paths
end

-- A page's fenced blocks, as {page, place, language, code, prose}. `page` is the file's bare name,
-- and `prose` the text since the block before.
function pages.blocks_of(path)
  local text, blocks = pages.read(path), {}
  local prose_start = 1
  for start, language, code, finish in text:gmatch("()```(%w*)\n(.-)```()") do
    local _, lines_before = text:sub(1, start):gsub("\n", "")
    table.insert(blocks, {
      page = path:match("([^/]+)%.md$"),
      place = ("%s:%d"):format(path, lines_before + 1),
      language = language,
      code = code,
      prose = text:sub(prose_start, start - 1),
    })
    prose_start = finish
  end
  return blocks
end

function pages.blocks()
  local blocks = {}
  for _, path in ipairs(pages.paths()) do
    for _, block in ipairs(pages.blocks_of(path)) do
      table.insert(blocks, block)
    end
  end
  return blocks
end

-- Of entries that start with a page's name and some text, the first that fits the block.
function pages.entry_for(block, entries)
  for _, entry in ipairs(entries) do
    if entry[1] == block.page and block.code:find(entry[2], 1, true) then
      return entry
    end
  end
  return nil
end

-- A page without its fenced blocks.
function pages.prose_of(path)
  return (pages.read(path):gsub("```.-```", ""))
end

return pages
