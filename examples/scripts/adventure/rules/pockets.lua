-- Using what Wren carries on its own.
local cast = require("adventure.rules.cast")

local wren = cast.wren

local DISGUISED = { flag = { "hatted", "whiskered" } }

---@param item string
---@param flag string
---@param remark string
---@return table
local function put_on(item, flag, remark)
  return {
    when = { on = item, using = false },
    run = {
      { take = item },
      { set = flag },
      { sound = "sounds/place.wav" },
      cast.cheer,
      wren(remark),
      wren("I have a sudden urge to find fault with things.", DISGUISED),
    },
  }
end

---@param item string
---@param remark string
---@return table
local function look_at(item, remark)
  return { when = { on = item, using = false }, run = { wren(remark) } }
end

return {
  put_on("hat", "hatted", "A perfect fit, as long as I keep my ears out."),
  put_on("bristles", "whiskered", "It tickles, and it smells of the whole quay."),
  look_at("key", "Three turns, my aunt says, and never backwards. We don't talk about backwards."),
  look_at("penny", "Enough for one cup of something."),
  look_at("tea", "Scalding. Somebody cold would love this."),
  look_at("sardines", "Caught fresh this evening, tin and all."),
  look_at("oil", "The Admiral left the oil. It would loosen anything."),
  look_at("boot", "Very long and very narrow. Made for somebody who stands on one leg."),
  look_at(
    "daisy",
    "It's been trying to close for three days. It needs someone who'll stay up with it."
  ),
  {
    when = { on = { "hat", "bristles" }, using = { "hat", "bristles" } },
    run = { wren("They'd look better with me in between. I'll click each one twice.") },
  },
  cast.no_use,
}
