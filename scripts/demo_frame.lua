-- What every demo shows round its edge: its title, its controls, and the way back to the hub.
local rt = require("retrace")

local DemoFrame = rt.behaviour({
  order = 1000, -- last, so that the demo's own widgets get Escape first
  during_rewind = true,
  properties = {
    title = { default = "", doc = "Shown at the top left" },
    controls = { default = "", doc = 'Hints along the bottom, as in "Arrows: move | Space: jump"' },
    back = { default = "hub", doc = "The scene that Escape goes to" },
    guard = { type = "object", doc = "Is sent on_leave first, and calls leave() when it is ready" },
  },
})

local BACK_BUTTON = {
  x = 14,
  y = 14,
  width = 78,
  height = 32,
  icon = "left",
  shortcut = { "escape", "pad_back" },
  tooltip = "Back to the menu (Escape)",
}
local TITLE = { size = 20, font = "bold", color = "#e8eef4", valign = "middle" }
local KEY = { size = 13, font = "bold", color = "#e8eef4", valign = "middle" }
local HINT = { size = 14, color = "#8fa3b8", valign = "middle" }
local KEY_CAP = { color = "#2a3a4d", outline = "#3f5670", radius = 5 }
local KEY_PADDING, HINT_GAP, BAR_HEIGHT = 7, 20, 36

---@param controls string
---@return { key: string?, text: string, key_width: number, width: number }[] hints
---@return number width
local function lay_out(controls)
  local hints, total = {}, -HINT_GAP
  for part in controls:gmatch("[^|\n]+") do
    local key, text = part:match("^%s*(.-):%s+(.-)%s*$")
    text = text or part:match("^%s*(.-)%s*$")
    local key_width = key and rt.draw.measure(key, KEY) + 2 * KEY_PADDING or 0
    local width = key_width + KEY_PADDING + rt.draw.measure(text, HINT)
    hints[#hints + 1] = { key = key, text = text, key_width = key_width, width = width }
    total = total + width + HINT_GAP
  end
  return hints, total
end

---@param controls string
local function draw_controls(controls)
  local view_width, view_height = rt.window.size()
  local hints, width = lay_out(controls)
  if #hints == 0 then
    return
  end
  local scale = math.min(1, (view_width - 56) / width)
  rt.draw.push(math.floor((view_width - width * scale) / 2), view_height - 26, 0, scale)
  rt.draw.rect(-12, -BAR_HEIGHT / 2, width + 26, BAR_HEIGHT, { color = "#101820d8", radius = 10 })
  local x = 0
  for _, hint in ipairs(hints) do
    if hint.key then
      rt.draw.rect(x, -11, hint.key_width, 22, KEY_CAP)
      rt.draw.text(hint.key, x + KEY_PADDING, 0, KEY)
    end
    rt.draw.text(hint.text, x + hint.key_width + KEY_PADDING, 0, HINT)
    x = math.floor(x + hint.width + HINT_GAP)
  end
  rt.draw.pop()
end

function DemoFrame:leave()
  rt.load_scene(self.back)
end

function DemoFrame:ui()
  if rt.ui.button("Back", BACK_BUTTON) then
    rt.audio.play("sounds/click.wav")
    if self.guard and self.guard:alive() then
      self.guard:send("on_leave")
    else
      self:leave()
    end
  end
end

function DemoFrame:draw_ui()
  rt.draw.text(self.title, 106, 30, TITLE)
  draw_controls(self.controls)
end

return DemoFrame
