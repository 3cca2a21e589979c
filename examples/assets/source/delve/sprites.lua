-- Writes Delve's figures, icons, logo and menu frames. From the root:
--   luajit examples/assets/source/delve/sprites.lua
local Sheet = require("examples.assets.source.delve.sheet")

-- stylua: ignore
local PALETTE = {
  k = "140f1f", K = "261f38", A = "433d5e", G = "6f6f8e", a = "a7adc4", w = "fff8ea",
  r = "f2455c", R = "a12350", o = "f5993a", O = "b85a2b", y = "ffdc6b", Y = "fff3b0",
  s = "ffc9a0", S = "d98a70", n = "96603f", N = "57342f", p = "a457d1", P = "5d3191",
  e = "9be564", g = "47b356", E = "26705a", b = "a5f6ee", c = "35b6cf", C = "286b9e",
}
local SECOND_HERO = { c = "g", C = "E", r = "p", R = "P", o = "a", O = "G", y = "w", n = "O" }

---Each picture of sprites.txt, as a list of rows.
local function read_pictures()
  local pictures, names = {}, {}
  for line in io.lines("examples/assets/source/delve/sprites.txt") do
    local words = line:gmatch("[^%s>]+")
    if line:find("^>") then
      names = {}
      for name in words do
        names[#names + 1], pictures[name:match("[^|]+")] = name, {}
      end
    elseif line ~= "" then
      for _, name in ipairs(names) do
        local row = words()
        table.insert(pictures[name:match("[^|]+")], name:find("|") and row .. row:reverse() or row)
      end
    end
  end
  for _, rows in pairs(pictures) do
    while rows[#rows]:find("^%.*$") do
      table.remove(rows)
    end
  end
  return pictures
end

local pictures = read_pictures()

---Stands a picture in a square cell of a strip. A pose may `lift` it, `squash` it by some pixels,
---`swap` its colours or make it `white`.
local function stand(sheet, cell, rows, pose)
  local size, squash = sheet.height, pose.squash or 0
  local width, height = #rows[1], #rows - squash
  local left = cell * size + math.floor((size - width) / 2)
  sheet:paint(left, size - 1 - height - (pose.lift or 0), width, height, function(x, y)
    local letter = rows[y + 1 + (y >= height * 0.7 and squash or 0)]:sub(x + 1, x + 1)
    letter = pose.swap and pose.swap[letter] or letter
    return PALETTE[letter] and (pose.white and PALETTE.w or PALETTE[letter])
  end)
end

---Writes a strip with a cell for each pose, whose first item names its picture.
local function strip(name, size, poses)
  local sheet = Sheet.new(size * #poses, size)
  for index, pose in ipairs(poses) do
    stand(sheet, index - 1, pictures[pose[1]], pose)
    if pose.legs then
      stand(sheet, index - 1, pictures[pose.legs], { swap = pose.swap, white = pose.white })
    end
  end
  sheet:outline(PALETTE.k)
  sheet:write(name)
end

for number, swap in ipairs({ {}, SECOND_HERO }) do
  strip("hero_" .. number, 16, {
    { "hero", legs = "standing", lift = 2, swap = swap },
    { "hero", legs = "standing", lift = 2, swap = swap, squash = 1 },
    { "hero", legs = "stride", lift = 2, swap = swap, squash = 1 },
    { "hero", legs = "passing", lift = 2, swap = swap },
    { "hero", legs = "stride", lift = 2, swap = swap, squash = 1 },
    { "hero", legs = "trailing", lift = 2, swap = swap },
    { "hero", legs = "standing", lift = 2, white = true },
  })
end

-- An enemy has four frames of motion, one of warning and one of being hit.
local ANGRY = { p = "r", P = "R", e = "y", g = "o", E = "O", a = "s", G = "S", r = "y" }
local function enemy(name, size, first, second)
  strip(name, size, {
    { first },
    { first, squash = 1 },
    { second or first, squash = second and 0 or 2 },
    { second or first, lift = 1 },
    { first, squash = 1, swap = ANGRY },
    { first, white = true },
  })
end

enemy("slime", 16, "slime")
enemy("bat", 16, "bat_up", "bat_down")
enemy("cultist", 16, "cultist")
enemy("totem", 16, "totem")
enemy("beetle", 16, "beetle", "beetle_step")
enemy("ooze", 24, "ooze")
enemy("golem", 24, "golem")
enemy("warden", 32, "warden")
strip("pedlar", 24, { { "pedlar" }, { "pedlar", squash = 1 } })
strip("crown", 16, { { "crown" } })
strip("chest", 16, { { "chest" }, { "chest_open" } })
strip("stairs", 22, { { "stairs_shut", lift = 2 }, { "stairs_open", lift = 2 } })
strip("torch", 12, { { "flame_1" }, { "flame_2" }, { "flame_3" }, { "flame_4" } })

local icons = {}
local ICON_NAMES = "heart no_heart gem glass blade no_blade bullet turned pick "
  .. "quiver whetstone boots bell locket prism anvil soup"
for name in ICON_NAMES:gmatch("%S+") do
  icons[#icons + 1] = { name, lift = 7 - #pictures[name] }
end
strip("icons", 9, icons)

local function write_logo()
  local sheet, scale = Sheet.new(124, 38), 3
  local function is_letter(x, y)
    local row, column = pictures.logo[math.floor(y / scale) + 1], math.floor(x / scale) + 1
    return x >= 0 and row ~= nil and row:sub(column, column) == "#"
  end
  sheet:paint(2, 2, 120, 34, function(x, y)
    if not is_letter(x, y) then
      return (is_letter(x, y - 2) or is_letter(x, y - 4)) and PALETTE.P or nil
    elseif not is_letter(x, y - 1) or not is_letter(x - 1, y) then
      return PALETTE[y < 18 and "w" or "y"]
    end
    local band = math.min(4, math.floor((y + (x + y) % 2 * 2) / 8) + 1)
    return PALETTE[("YyoO"):sub(band, band)]
  end)
  sheet:outline(PALETTE.k)
  sheet:write("logo")
end

---The theme's frames, 12 pixels a side: each is its colours from the edge in.
local function write_frames()
  local frames = { "kOkK", "kAAA", "kGGG", "kOOO", "Akkk", "y..." }
  local sheet = Sheet.new(12 * #frames, 12)
  for index, rings in ipairs(frames) do
    sheet:paint(12 * (index - 1), 0, 12, 12, function(x, y)
      local across, down = math.min(x, 11 - x), math.min(y, 11 - y)
      local ring = math.min(across, down, 3) + 1
      if across + down == 0 then
        return nil
      elseif index == 1 and ring == 2 and across + down < 5 then
        return PALETTE.y
      end
      return PALETTE[rings:sub(ring, ring)]
    end)
  end
  sheet:write("frames")
end

write_logo()
write_frames()
