-- The sprites in Retrace: ordinary objects with a spin.
local rt = require("retrace")

local COUNT, WARM_UP, FRAMES = 50000, 5, tonumber(os.getenv("FRAMES"))

local Field = rt.behaviour({})
local frame, started, checksum = 0, 0, 0

function Field.start()
  for index = 1, COUNT do
    local sprite = rt.spawn({
      position = { index * 7919 % 1280, index * 104729 % 719 },
      angle = index % 7,
      spin = 0.5 + index % 8 / 4,
      components = { sprite = { image = "sprite.png" } },
    })
    checksum = checksum + sprite.x + sprite.y + sprite.spin
  end
end

function Field.draw_ui()
  frame = frame + 1
  if frame == WARM_UP then
    started = os.clock()
  elseif frame == WARM_UP + FRAMES then
    print("frame_cpu_ms=" .. (os.clock() - started) * 1000 / FRAMES)
    print("checksum=" .. checksum)
    rt.quit()
  end
end

return Field
