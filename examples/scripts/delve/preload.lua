-- Reads what a floor needs, one thing in each tick, so that play never waits for a file. Call these
-- from a coroutine.
local rt = require("retrace")

local preload = {}

local SCRIPTS = [[
  delve.generator delve.terrain delve.populate delve.floor delve.party delve.minimap delve.hud
  delve.pause_menu delve.hourglass delve.hero delve.blade delve.enemy delve.bullet delve.pickup
  delve.chest top_down fleeting
]]
local STOCK_SOUNDS = "jump hurt pickup checkpoint rewind door win lose"

function preload.files()
  for name in SCRIPTS:gmatch("%S+") do
    rt.wait()
    require(name)
  end
  for _, file in ipairs(rt.files.list("assets/images/delve") or {}) do
    rt.wait()
    rt.draw.image_size("images/delve/" .. file)
  end
  for _, file in ipairs(rt.files.list("assets/sounds/delve") or {}) do
    rt.wait()
    rt.audio.duration("sounds/delve/" .. file)
  end
  for name in STOCK_SOUNDS:gmatch("%S+") do
    rt.wait()
    rt.audio.duration(("sounds/%s.wav"):format(name))
  end
end

---A prefab is read when it is first spawned.
function preload.prefabs()
  for _, name in ipairs({ "hero", "blade", "bullet", "pickup", "burst" }) do
    rt.wait()
    rt.spawn({ prefab = "delve/" .. name }):destroy()
  end
end

return preload
