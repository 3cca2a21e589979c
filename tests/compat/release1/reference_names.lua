-- Reads the names out of a folder that `retrace reference` wrote. A function is its heading, such as
-- "rt.audio.play", and a field, property or state is "SECTION.NAME", such as "body.bounce".
local rt = require("retrace")

local function add_page(names, text)
  local section
  for line in text:gmatch("[^\n]+") do
    local call = line:match("^#+ `([^(]+)%(")
    section = not call and line:match("^#+ (.+)") or section
    local field = line:match("^| `([^`]+)` |")
    if call or field then
      names[call or section .. "." .. field] = true
    end
    for state in (line:match("^State: (.*)") or ""):gmatch("`([^`]+)`") do
      names[section .. "." .. state] = true
    end
  end
end

return function(folder)
  local names = {}
  for _, page in ipairs(rt.files.list(folder)) do
    add_page(names, rt.files.read(folder .. "/" .. page))
  end
  return names
end
