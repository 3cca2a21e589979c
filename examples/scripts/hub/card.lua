-- One card of the hub: a moving picture of a demo, what it shows, the file to edit, and the command
-- that brings that file into a project.
local pictures = require("hub.pictures")
local rt = require("retrace")

local Card = rt.behaviour({
  properties = {
    scene = { default = "", doc = "The scene that the card opens" },
    title = "",
    about = { default = "", doc = "What the demo shows" },
    file = { default = "", doc = "Where to start editing" },
    accent = { type = "color", default = "#3fd0c9" },
  },
  state = { focused = false, lift = 0, clock = 0, ticks = 0 },
})

local WIDTH, HEIGHT, PADDING = 284, 264, 16
local LIFT_PIXELS, LIFT_RATE = 5, 14

-- The card that was opened last, which has the focus on coming back.
local hub = rt.shared("hub", { last = "" })

function Card:start()
  self.clock = self.object.x / 97 + self.object.y / 61 -- so that the pictures are out of step
end

function Card:ui()
  rt.ui.menu("demos", function()
    local x, y = self.object.x - WIDTH / 2, self.object.y - HEIGHT / 2
    local area = rt.ui.area(self.title, { x = x, y = y, width = WIDTH, height = HEIGHT })
    if hub.last == self.scene and self.ticks == 0 then
      rt.ui.focus()
    end
    if area.focused and not self.focused and self.ticks > 1 then
      rt.audio.play("sounds/click.wav", { volume = 0.25, pitch = 1.5 })
    end
    self.focused = area.focused
    if area.clicked then
      hub.last = self.scene
      rt.audio.play("sounds/click.wav")
      rt.load_scene(self.scene)
    end
  end)
end

function Card:update(dt)
  self.ticks = self.ticks + 1
  self.lift = self.lift + ((self.focused and 1 or 0) - self.lift) * LIFT_RATE * dt
  self.clock = self.clock + dt * (0.6 + 0.4 * self.lift)
end

function Card:draw_picture()
  local width = WIDTH - PADDING
  rt.draw.push(PADDING / 2, PADDING / 2)
  rt.draw.rect(0, 0, width, pictures.HEIGHT, { color = "#0d141b", to = "#14202c", radius = 8 })
  rt.draw.clip(0, 0, width, pictures.HEIGHT)
  rt.draw.opacity(0.8 + 0.2 * self.lift)
  pictures.draw(self.scene, self.clock)
  rt.draw.pop()
end

function Card:draw_file()
  local name = self.file:match("^scripts/(.*)%.lua$")
    or self.file:match("^assets/scenes/(.*)%.json$")
  local style = { size = 12, font = "mono", color = self.accent }
  rt.draw.text(self.file, PADDING, HEIGHT - 44, style)
  style.color = "#8fa3b8"
  rt.draw.text("$ retrace copy " .. (name or self.file), PADDING, HEIGHT - 27, style)
end

function Card:draw()
  local draw = rt.draw
  draw.push(self.object)
  draw.translate(-WIDTH / 2, -HEIGHT / 2 - math.floor(self.lift * LIFT_PIXELS + 0.5))
  if self.lift > 0.01 then
    local halo = draw.color(self.accent, 0.4 * self.lift)
    draw.rect(0, 0, WIDTH, HEIGHT, { color = halo, radius = 14, glow = 20 })
  end
  draw.rect(0, 0, WIDTH, HEIGHT, {
    color = draw.mix("#1c2836", "#233347", self.lift),
    outline = draw.mix("#2a3a4d", self.accent, self.lift),
    width = 1.5,
    radius = 14,
  })
  self:draw_picture()
  draw.text(self.title, PADDING, 146, { size = 20, font = "bold", color = "#e8eef4" })
  draw.text(self.about, PADDING, 175, { size = 13, color = "#8fa3b8", wrap = WIDTH - 2 * PADDING })
  self:draw_file()
  draw.pop()
end

return Card
