-- What the hub's cards and posters share: taking the focus, opening a scene, and a frame.
local rt = require("retrace")

local LIFT_PIXELS, LIFT_RATE = 5, 14

-- The entry that was opened last, which has the focus on coming back, and the scene to come back to.
local hub = rt.shared("hub", { last = "", scene = "" })

local entry = { WIDTH = 236, PADDING = 13 }

---The declaration of a behaviour that is an entry.
---@return table
function entry.declaration()
  return {
    properties = {
      scene = { default = "", doc = "The scene that it opens" },
      title = "",
      about = { default = "", doc = "What the demo shows" },
      file = { default = "", doc = "Where to start editing" },
      accent = { type = "color", default = "#3fd0c9" },
    },
    state = { focused = false, lift = 0, clock = 0, ticks = 0 },
  }
end

---@param self table
---@param height number
function entry.ui(self, height)
  rt.ui.menu("demos", function()
    local x, y = self.object.x - entry.WIDTH / 2, self.object.y - height / 2
    local area = rt.ui.area(self.title, { x = x, y = y, width = entry.WIDTH, height = height })
    if hub.last == self.scene and self.ticks == 0 then
      rt.ui.focus()
    end
    if area.focused and not self.focused and self.ticks > 1 then
      rt.audio.play("sounds/click.wav", { volume = 0.25, pitch = 1.5 })
    end
    self.focused = area.focused
    if area.clicked then
      hub.last, hub.scene = self.scene, rt.scene()
      rt.audio.play("sounds/click.wav")
      rt.load_scene(self.scene)
    end
  end)
end

---@param self table
---@param dt number
function entry.update(self, dt)
  self.ticks = self.ticks + 1
  self.lift = self.lift + ((self.focused and 1 or 0) - self.lift) * LIFT_RATE * dt
  self.clock = self.clock + dt * (0.6 + 0.4 * self.lift)
end

---The title, what it shows, the file to edit, and the command that brings that into a project.
---@param self table
---@param height number
local function draw_words(self, height)
  local left, wrap = entry.PADDING, entry.WIDTH - 2 * entry.PADDING
  rt.draw.text(self.title, left, height - 136, { size = 20, font = "bold", color = "#e8eef4" })
  rt.draw.text(self.about, left, height - 106, { size = 13, color = "#8fa3b8", wrap = wrap })
  local name = self.file:match("^scripts/(.*)%.lua$")
    or self.file:match("^assets/scenes/(.*)%.json$")
  local style = { size = 12, font = "mono", color = self.accent }
  rt.draw.text(self.file, left, height - 44, style)
  style.color = "#8fa3b8"
  rt.draw.text("$ retrace copy " .. (name or self.file), left, height - 27, style)
end

---@param self table
---@param height number
---@param paint fun(width: number, height: number) draws the picture, from the origin
function entry.draw(self, height, paint)
  local draw = rt.draw
  draw.push(self.object)
  draw.translate(-entry.WIDTH / 2, -height / 2 - math.floor(self.lift * LIFT_PIXELS + 0.5))
  if self.lift > 0.01 then
    local halo = draw.color(self.accent, 0.4 * self.lift)
    draw.rect(0, 0, entry.WIDTH, height, { color = halo, radius = 14, glow = 20 })
  end
  draw.rect(0, 0, entry.WIDTH, height, {
    color = draw.mix("#1c2836", "#233347", self.lift),
    outline = draw.mix("#2a3a4d", self.accent, self.lift),
    width = 1.5,
    radius = 14,
  })
  draw_words(self, height)

  local picture_width, picture_height = entry.WIDTH - 16, height - 156
  draw.translate(8, 8)
  draw.rect(0, 0, picture_width, picture_height, { color = "#0d141b", to = "#14202c", radius = 8 })
  draw.clip(0, 0, picture_width, picture_height)
  paint(picture_width, picture_height)
  draw.pop()
end

return entry
