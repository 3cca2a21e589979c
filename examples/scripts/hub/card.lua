-- One card of the hub, with a small moving picture of its demo.
local entry = require("hub.entry")
local pictures = require("hub.pictures")
local rt = require("retrace")

local HEIGHT = 261

local Card = rt.behaviour(entry.declaration())

Card.update = entry.update

function Card:start()
  self.clock = self.object.x / 97 + self.object.y / 61 -- so that the pictures are out of step
end

function Card:ui()
  entry.ui(self, HEIGHT)
end

function Card:draw()
  entry.draw(self, HEIGHT, function(width)
    rt.draw.scale(width / pictures.WIDTH)
    pictures.draw(self.scene, self.clock)
  end)
end

return Card
