-- Weighs the heap, loads the scene in the environment's SCENE, and weighs it again.
local rt = require("retrace")

local Scales = rt.behaviour({})

local function bytes_in_use()
  for _ = 1, 4 do
    collectgarbage()
  end
  return collectgarbage("count") * 1024
end

local empty

function Scales.update()
  if not empty then
    empty = bytes_in_use()
    rt.load_scene(os.getenv("SCENE"))
  else
    print("bytes_an_object=" .. (bytes_in_use() - empty) / (rt.count() - 1))
    rt.quit()
  end
end

return Scales
