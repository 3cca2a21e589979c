-- A trial is a page's name, some text that picks out a block of it, and a function that is given
-- the block's code. It runs the code, and checks what the page says of it.
local function joined(...)
  local all = {}
  for _, name in ipairs({ ... }) do
    for _, trial in ipairs(require("tests.e2e.manual.trials." .. name)) do
      table.insert(all, trial)
    end
  end
  return all
end

return {
  in_game = joined("basics", "motion", "picture", "player"),
  outside = joined("outside"),
}
