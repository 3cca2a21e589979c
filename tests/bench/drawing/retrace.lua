-- The work in Retrace: ordinary objects, but for the shapes.
local rt, work = require("retrace"), require("work")

local Entrant = rt.behaviour({})
local objects = {}

function Entrant.start()
  for index = 1, work.name ~= "shapes" and work.count or 0 do
    local sprite = { image = work.picture(index) .. ".png" }
    local components = work.name == "labels" and { text = { size = 16 } } or { sprite = sprite }
    objects[index] = rt.spawn({ position = { work.place(index) }, components = components })
  end
end

function Entrant.update()
  local tick = rt.tick()
  if work.name == "labels" then
    for index, object in ipairs(objects) do
      object:get("text").text = work.label(index, tick)
    end
  elseif work.name == "sorted" then
    for index, object in ipairs(objects) do
      object.y = select(2, work.place(index)) + work.sway(index, tick)
    end
  end
  if work.is_done(tick, rt.stats().draw_calls) then
    rt.quit()
  end
end

function Entrant.draw()
  for index = 1, work.name == "shapes" and work.count or 0 do
    local x, y = work.place(index)
    local style = { color = { index % 10 / 10, 0.5, 1 } }
    if index % 3 == 0 then
      rt.draw.rect(x, y, 8, 8, style)
    elseif index % 3 == 1 then
      rt.draw.circle(x, y, 4, style)
    else
      rt.draw.line(x, y, x + 8, y + 8, style)
    end
  end
end

return Entrant
