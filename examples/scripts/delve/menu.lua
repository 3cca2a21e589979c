-- What the title screen and the menus in play have in common.
local rt = require("retrace")
local transition = require("transition")

local menu = {}

---A button with a translated label, which clicks. It does nothing once the scene is being left.
---@param key string
---@param shortcut? string[]
---@return boolean clicked
function menu.button(key, shortcut)
  local clicked = rt.ui.button(rt.language.translate(key), { id = key, shortcut = shortcut })
    and not transition.is_leaving()
  if clicked then
    rt.audio.play("sounds/click.wav", { volume = 0.5 })
  end
  return clicked
end

---@return boolean
function menu.has_options_open()
  return assert(rt.find("options")):get("options_menu").is_open
end

function menu.close_options()
  if menu.has_options_open() then
    assert(rt.find("options")):send("close")
  end
end

function menu.options_button()
  if menu.button("Options") then
    assert(rt.find("options")):send("open")
  end
end

return menu
