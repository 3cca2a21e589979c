-- Uncovers its scene as it starts, and covers it again on the way to the next. Give it an object of
-- its own in each scene, and leave with `require("transition").go("cave")`.
local rt = require("retrace")

---@class Transition : retrace.Behaviour
---@field style string
---@field seconds number
---@field color retrace.Color
---@field focus retrace.Object?
---@field reveals boolean
---@field cover number
---@field destination string
---@field overrides table
local Transition = rt.behaviour({
  properties = {
    style = {
      default = "fade",
      options = { "fade", "iris", "wipe", "diamonds" },
      doc = "How the picture is covered",
    },
    seconds = { default = 0.4, min = 0, doc = "How long it takes each way" },
    color = { type = "color", default = "#000000", doc = "What covers the picture" },
    focus = { type = "object", doc = "What an iris closes on; by default the middle of the view" },
    reveals = { default = true, doc = "Whether the scene starts covered" },
  },
  state = {
    cover = { default = 0, doc = "From 0 to 1" },
    destination = { default = "", doc = "The scene that it is leaving for" },
    overrides = { default = {}, doc = "For that scene" },
  },
})

local DIAMOND_ROWS = 9

---Whether `go` has been called in this scene. A menu should then take no more choices.
---@return boolean
function Transition.is_leaving()
  local object = rt.having("transition")[1]
  return object ~= nil and (object:get("transition") --[[@as Transition]]).destination ~= ""
end

---Covers the picture, and then changes scene. A scene with no transition of its own gets a fade.
---Once it is on its way, further calls do nothing. A mistake in the scene raises now.
---@param scene string
---@param overrides? table<string, any> as for `rt.load_scene`
function Transition.go(scene, overrides)
  if type(scene) ~= "string" then
    error('go takes the name of a scene, as in require("transition").go("cave")', 2)
  end
  if Transition.is_leaving() then
    return
  end
  local ok, problem = rt.check_scene(scene, overrides)
  if not ok then
    error(problem, 2)
  end
  local object = rt.having("transition")[1]
    or rt.spawn({ components = { transition = { reveals = false } } })
  local self = object:get("transition") --[[@as Transition]]
  self.destination, self.overrides = scene, overrides or {}
end

function Transition:start()
  self.object.runs_paused = true -- a pause menu may be what leaves
  self.cover = self.reveals and self.seconds > 0 and 1 or 0
end

---@param dt number
function Transition:update(dt)
  local scene, change = self.destination, dt / math.max(self.seconds, dt)
  self.cover = math.max(0, math.min(1, self.cover + (scene ~= "" and change or -change)))
  if scene ~= "" and self.cover == 1 then
    self.destination = "" -- first, so that a scene broken since does not leave this one covered
    rt.load_scene(scene, self.overrides)
  end
end

---Each covers a view of this size by an amount from 0 to 1, in white.
---@type table<string, fun(transition: Transition, amount: number, width: number, height: number)>
local STYLES = {}

function STYLES.fade(_, amount, width, height)
  rt.draw.rect(0, 0, width, height, { opacity = amount })
end

function STYLES.wipe(transition, amount, width, height)
  local left = transition.destination ~= "" and 0 or width * (1 - amount)
  rt.draw.rect(left, 0, width * amount, height)
end

function STYLES.iris(transition, amount, width, height)
  local centre = rt.vec(width / 2, height / 2)
  if transition.focus and transition.focus:alive() then
    local x, y = rt.draw.pose(transition.focus)
    centre = rt.camera.to_view(rt.vec(x, y))
  end
  local corner = rt.vec(math.max(centre.x, width - centre.x), math.max(centre.y, height - centre.y))
  rt.draw.mask(function()
    rt.draw.circle(centre, corner:length() * (1 - amount))
  end, { invert = true })
  rt.draw.rect(0, 0, width, height)
end

function STYLES.diamonds(transition, amount, width, height)
  local cell, points = height / DIAMOND_ROWS, {}
  for x = cell / 2, width + cell / 2, cell do
    local delay = transition.destination ~= "" and x / width or 1 - x / width
    local size = cell * math.max(0, math.min(1, 2 * amount - delay))
    for row = 1, DIAMOND_ROWS do
      local y = (row - 0.5) * cell
      table.move({ x, y - size, x + size, y, x, y + size, x - size, y }, 1, 8, #points + 1, points)
    end
  end
  rt.draw.mesh(points, { mode = "quads" })
end

function Transition:draw_ui()
  if self.cover > 0 then
    rt.draw.on_top(function()
      local style, cover = self.cover == 1 and STYLES.fade or STYLES[self.style], self.cover
      rt.draw.tint(self.color)
      style(self, cover * cover * (3 - 2 * cover), rt.window.size())
    end)
  end
end

return Transition
