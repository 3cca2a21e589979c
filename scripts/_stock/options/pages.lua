-- The pages of the options menu. Each adds its widgets to the open panel.
local rebinding = require("_stock.options.rebinding")
local rt = require("retrace")

local translate = rt.language.translate

local pages = {}

-- A narrower view has no room for the names of two gamepad buttons.
local WIDE_VIEW = 640

local WINDOW_HEIGHTS = { 360, 540, 720, 900, 1080, 1440, 2160 }

---"move_left" as "Move left", in the player's language.
---@param name string
---@return string
function pages.in_words(name)
  return translate((name:gsub("_", " "):gsub("^%l", string.upper)))
end

---@param menu OptionsMenu
function pages.Sound(menu)
  for _, bus in ipairs(menu.buses) do
    local options = { id = bus, max = 100, step = 5, suffix = "%" }
    local percent, changed = rt.ui.slider(pages.in_words(bus), rt.audio.volume(bus) * 100, options)
    if changed then
      rt.audio.volume(bus, percent / 100)
    end
  end
end

---Sizes of the view's shape. A small view is magnified a whole number of times, as pixel art wants.
---@return string[] names
---@return table<string, number[]> sizes by name
local function window_sizes()
  local view_width, view_height = rt.window.size()
  local names, sizes = {}, {}
  for _, height in ipairs(WINDOW_HEIGHTS) do
    local scale = height / view_height
    scale = view_height <= 360 and math.floor(scale) or scale
    local size = { math.floor(view_width * scale + 0.5), math.floor(view_height * scale + 0.5) }
    local name = ("%d × %d"):format(size[1], size[2])
    if not sizes[name] then
      table.insert(names, name)
      sizes[name] = size
    end
  end
  return names, sizes
end

function pages.Window()
  local fullscreen, was_switched = rt.ui.checkbox(translate("Full screen"), rt.window.fullscreen)
  if was_switched then
    rt.window.fullscreen = fullscreen
  end
  local vsync, has_changed = rt.ui.checkbox(translate("Vsync"), rt.window.vsync)
  if has_changed then
    rt.window.vsync = vsync
  end

  local names, sizes = window_sizes()
  local now = ("%d × %d"):format(rt.window.actual_size())
  local options = { placeholder = now, disabled = fullscreen }
  local chosen, is_new = rt.ui.dropdown(translate("Size"), now, names, options)
  if is_new then
    rt.window.resize(unpack(sizes[chosen]))
  end
end

---A gamepad's names of one word, such as Back, are printed on it, and are not the menu's words.
---@param button string
---@param kind DeviceKind
---@return string
local function label_of(button, kind)
  local label = assert(rt.input.label(button))
  local is_printed = kind == "pad" and not label:find(" ")
  return is_printed and label or translate(label)
end

---@param menu OptionsMenu
---@param action string
---@param kind DeviceKind
local function binding_button(menu, action, kind)
  local buttons = rebinding.split(menu:input(), action, kind)
  local text = buttons[1] and label_of(buttons[1], kind) or "-"
  if buttons[2] and (kind == "keyboard" or rt.window.size() >= WIDE_VIEW) then
    text = ("%s, %s"):format(text, label_of(buttons[2], kind))
  end
  if rt.ui.button(text, { id = action .. " " .. kind }) then
    menu:listen(action, kind)
  elseif menu.has_just_listened and menu.action == action and menu.kind == kind then
    rt.ui.focus()
  end
end

---@param menu OptionsMenu
function pages.Controls(menu)
  for _, action in ipairs(menu:shown_actions()) do
    rt.ui.row(3, function()
      rt.ui.label(pages.in_words(action), { height = rt.ui.theme().row })
      binding_button(menu, action, "keyboard")
      binding_button(menu, action, "pad")
    end)
  end
  if rt.ui.button(translate("Reset controls")) then
    rt.options.reset_bindings()
  end
end

function pages.Language()
  for _, code in ipairs(rt.language.list()) do
    local options = { id = code, selected = code == rt.language.current() }
    if rt.ui.button(rt.language.name(code), options) then
      rt.language.set(code)
    end
  end
end

return pages
