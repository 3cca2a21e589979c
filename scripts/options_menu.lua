-- A menu for the volumes, the window, the controls and the language, which keeps the player's choices.
local pages = require("_stock.options.pages")
local rebinding = require("_stock.options.rebinding")
local rt = require("retrace")

local translate = rt.language.translate

-- A player with only a gamepad has no Escape key to give up with.
local LISTENING_TICKS = 5 * 60
local WIDTH_IN_ROWS, PAGE_HEIGHT_IN_ROWS = 20, 9

---@class OptionsMenu : retrace.Behaviour
---@field buses string[]
---@field actions string[]
---@field action string
---@field kind DeviceKind
---@field has_just_listened boolean
local OptionsMenu = rt.behaviour({
  properties = {
    opens_on = { default = { "escape", "pad_start" }, doc = "Buttons; or send it `open`" },
    pauses = { default = true, doc = "Pause the game while it is open" },
    buses = { default = { "master", "music", "effects" }, doc = "The volumes that it offers" },
    actions = { default = {}, doc = "Those that can be rebound, in order; all if it is empty" },
    player = { default = 0, type = "integer", min = 0, max = 8, doc = "Whose controls; 0 is all" },
  },
  state = {
    is_open = false,
    has_paused = false,
    page = "Sound",
    action = { default = "", doc = "The one last chosen for rebinding" },
    kind = "keyboard",
    listening = { default = 0, doc = "Ticks left in which to press its new button" },
    has_just_listened = false,
  },
})

function OptionsMenu:open()
  if not self.is_open then
    self.is_open, self.has_paused = true, self.pauses and not rt.paused()
    rt.pause(self.has_paused or rt.paused())
  end
end

function OptionsMenu:close()
  if self.has_paused then
    rt.pause(false)
  end
  self.is_open, self.has_paused, self.listening = false, false, 0
  self:keep_choices()
end

function OptionsMenu:keep_choices() -- luacheck: ignore self
  local _, problem = rt.options.save()
  if problem then
    print(problem)
  end
end

-- A save does not keep a pause, so one that was made with the menu open would play on behind it.
function OptionsMenu:on_load()
  self.listening = 0 -- or the first key after the load would be taken for the new button
  if self.is_open and self.has_paused then
    rt.pause(true)
  end
end

function OptionsMenu:on_quit()
  if self.is_open then
    self:keep_choices()
  end
end

function OptionsMenu:on_destroy()
  if self.is_open then
    self:close()
  end
end

---@return retrace.input|retrace.PlayerInput
function OptionsMenu:input()
  return self.player > 0 and rt.input.player(self.player) or rt.input
end

---@return string[]
function OptionsMenu:shown_actions()
  return self.actions[1] and self.actions or rt.input.actions()
end

---@param action string
---@param kind DeviceKind
function OptionsMenu:listen(action, kind)
  self.action, self.kind, self.listening = action, kind, LISTENING_TICKS
end

function OptionsMenu:take_button()
  local button = rt.input.last_pressed()
  self.listening = self.listening - 1
  if button and (button == "escape" or rebinding.kind_of(button) == self.kind) then
    rt.input.consume(button)
    self.listening = 0
    if not rt.ui.shortcut("escape") and button ~= "escape" then
      local on_any_pad = button:gsub("^pad%d", "pad")
      rebinding.assign(self:input(), self.action, on_any_pad, self:shown_actions())
    end
  end
  self.has_just_listened = self.listening == 0
end

---The game's own theme, unless the view is too small for it.
---@return string? name
---@return number row its height
local function fitting_theme()
  local _, height = rt.window.size()
  local row = rt.ui.theme().row
  if height < 9 * row then
    return "pixel", 14
  end
  return nil, row
end

---Not a panel, which would keep the mouse's buttons from being heard.
function OptionsMenu:prompt()
  local width, height = rt.window.size()
  local name, theme = fitting_theme(), rt.ui.theme()
  local request = self.kind == "pad" and "Press a button for {action}" or "Press a key for {action}"
  local text = translate(request, { action = pages.in_words(self.action) })
    .. "\n"
    .. translate("Esc cancels ({seconds})", { seconds = math.ceil(self.listening / 60) })
  local style = name and { size = 12, font = "pixel", crisp = true }
    or { size = theme.title_size, font = theme.font, crisp = theme.crisp }
  style.color = theme.text
  style.align, style.valign = "center", "middle"
  rt.ui.paint({ x = 0, y = 0, width = width, height = height }, function()
    rt.draw.rect(0, 0, width, height, { color = theme.panel })
    rt.draw.text(text, width / 2, height / 2, style)
  end)
end

function OptionsMenu:tabs()
  local names = { "Sound", "Window", "Controls", rt.language.list()[2] and "Language" or nil }
  rt.ui.row(#names, function()
    for _, name in ipairs(names) do
      if rt.ui.button(translate(name), { id = name, selected = name == self.page }) then
        self.page = name
      end
    end
  end)
end

function OptionsMenu:panel()
  local view_width, view_height = rt.window.size()
  local theme, row = fitting_theme()
  local options = { id = "options", modal = true, theme = theme, anchor = { 0.5, 0.5 } }
  options.x, options.y = view_width / 2, view_height / 2
  options.width = math.min(WIDTH_IN_ROWS * row, view_width - 8)
  rt.ui.panel(translate("Options"), options, function()
    self:tabs()
    local page_height = math.min(PAGE_HEIGHT_IN_ROWS * row, view_height - 5.5 * row)
    rt.ui.scroll(self.page .. " page", { height = page_height }, function()
      (pages[self.page] or pages.Sound)(self)
    end)
    local back =
      { id = "back", primary = true, shortcut = { "escape", "pad_b", unpack(self.opens_on) } }
    if rt.ui.button(translate("Back"), back) then
      self:close()
    end
  end)
  self.has_just_listened = false
end

function OptionsMenu:ui()
  if not self.is_open then
    if self.opens_on[1] and rt.ui.shortcut(self.opens_on) then
      self:open()
    end
  elseif self.listening > 0 then
    self:prompt()
    self:take_button()
  else
    self:panel()
  end
end

return OptionsMenu
