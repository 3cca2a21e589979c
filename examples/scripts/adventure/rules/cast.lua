-- Shorthand for the adventure's rules: `guard("Halt!")` is `{ say = "Halt!", by = "guard" }`.
local cast = {}

---@param name string an object's
---@return fun(text: string, when?: table): table
local function voice(name)
  return function(text, when)
    return { say = text, by = name, when = when }
  end
end

cast.wren = voice("wren")
cast.guard = voice("guard")
cast.owl = voice("owl")
cast.heron = voice("heron")
cast.cat = voice("cat")
cast.sweeper = voice("sweeper")
cast.tortoise = voice("tortoise")

cast.reach = { animate = "reach", on = "wren" }
cast.cheer = { animate = "cheer", on = "wren" }

-- It goes after a room's rules for particular items, and before those for empty hands.
cast.no_use = {
  when = { using = true },
  run = { cast.wren("I can't see how that would help.") },
}

return cast
