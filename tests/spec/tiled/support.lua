-- Maps written inside a spec, in a project of their own.
local files = require("retrace.base.files")
local native = require("retrace.base.native")
local paths = require("retrace.base.paths")
local play = require("retrace.testing")
local project = require("retrace.project.project")
local rt = require("retrace")

native.include("formats/image.h")
local C = native.C

local support = {}

local home, folder = project.root, nil

function support.write(file, contents)
  assert(files.make_folders(paths.folder_of(folder .. "/" .. file)))
  assert(files.write(folder .. "/" .. file, contents))
end

-- Four plain 16-pixel tiles in a row: red, green, blue and white.
function support.sheet()
  local image, png = C.image_new(64, 16), native.new("Bytes")
  for pixel = 0, 64 * 16 - 1 do
    local tile = math.floor(pixel % 64 / 16)
    for channel = 0, 3 do
      image.pixels[pixel * 4 + channel] = (tile == 3 or channel == 3 or channel == tile) and 255
        or 0
    end
  end
  C.image_encode_png(image, png)
  C.image_free(image)
  return native.take_string(png.data, png.size)
end

function support.open()
  folder = assert(files.make_temporary_folder())
  support.write("assets/tiles.png", support.sheet())
  project.open(folder)
end

function support.close()
  project.open(home)
  files.remove_tree(folder)
end

-- The text of a map of 4 x 3 cells. `tiles` goes inside its tileset.
function support.map(body, tiles)
  local text = [[<map width="4" height="3" tilewidth="16" tileheight="16">
    <tileset firstgid="1" name="set" tilewidth="16" tileheight="16"><image source="tiles.png"/>%s</tileset>
    %s</map>]]
  return text:format(tiles or "", body)
end

-- Properties from "name:type=value" or "name=text".
function support.properties(...)
  local text = ""
  for _, each in ipairs({ ... }) do
    local name, kind, value = each:match("^([^:=]+):?(%a*)=(.*)$")
    text = text .. ('<property name="%s" type="%s" value="%s"/>'):format(name, kind, value)
  end
  return "<properties>" .. text .. "</properties>"
end

function support.layer(attributes, numbers, ...)
  local text = '<layer %s>%s<data encoding="csv">%s</data></layer>'
  return text:format(attributes, support.properties(...), numbers)
end

-- Plays a scene of the map and then any other objects, and returns the map's component.
function support.play(text, scene, fields)
  support.write("assets/level.tmx", text)
  scene, fields = scene or {}, fields or {}
  fields.name, fields.components = "map", { tilemap = { map = "level.tmx" } }
  scene.objects = { fields, unpack(scene.objects or {}) }
  scene.view = { size = { 64, 48 }, background = "#000000", filter = "nearest" }
  play.load(scene)
  return rt.find("map"):get("tilemap")
end

-- Saves a file as Tiled would while the game runs.
function support.save(file, contents)
  support.write(file, contents)
  require("retrace.app.reload.assets")(file)
end

-- The middles of the 4 x 3 cells in view, as letters: r, g, b, w or ".", with "/" between rows.
function support.seen()
  local image, rows = assert(require("retrace.features.display.window").capture()), {}
  local letters =
    { ["ff0000"] = "r", ["00ff00"] = "g", ["0000ff"] = "b", ffffff = "w", ["000000"] = "." }
  for row = 0, 2 do
    rows[row + 1] = ""
    for column = 0, 3 do
      local pixel = image.pixels + ((row * 16 + 8) * 64 + column * 16 + 8) * 4
      local hex = ("%02x%02x%02x"):format(pixel[0], pixel[1], pixel[2])
      rows[row + 1] = rows[row + 1] .. (letters[hex] or "?")
    end
  end
  return table.concat(rows, "/")
end

return support
