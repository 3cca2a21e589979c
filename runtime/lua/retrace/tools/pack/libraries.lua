-- The shared libraries that a packed game carries: all that the binary needs, but for those that
-- every Linux desktop has.
local ffi = require("ffi")
local native = require("retrace.base.native")
local tables = require("retrace.base.tables")

native.include("platform/libraries.h")

-- The player's own copies of these must be used. Graphics and sound drivers are built against them,
-- and would break on older ones.
local DESKTOP = tables.set_of_words([[
  c m dl rt pthread resolv gcc_s stdc++ z zstd expat tinfo readline glib-2.0 gobject-2.0 gmodule-2.0
  dbus-1 udev systemd GL GLX EGL OpenGL GLdispatch drm gbm X11 X11-xcb xcb Xext Xfixes Xrender
  wayland-client wayland-cursor wayland-egl xkbcommon asound pulse pulse-simple pipewire-0.3
  fontconfig freetype harfbuzz
]])

---@param found table<string, string>
---@param name string? nil for the program
local function add_needs(found, name)
  for index = 0, math.huge do
    local pointer = native.C.library_need(name, index)
    if pointer == nil then
      return
    end
    local need = ffi.string(pointer)
    local is_on_desktops = DESKTOP[need:match("^lib(.-)%.so")] or need:find("^ld%-")
    if not is_on_desktops and not found[need] then
      found[need] = ffi.string(native.C.library_path(need))
      add_needs(found, need)
    end
  end
end

---@return table<string, string> paths by the name that the linker asks for
return function()
  local found = {}
  add_needs(found, nil)
  return found
end
