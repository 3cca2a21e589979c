-- Public maps against the pictures that Tiled itself made of them.
local Picture = require("tests.e2e.support.picture")
local display = require("retrace.features.display.window")
local ffi = require("ffi")
local play = require("retrace.testing")
local project = require("retrace.project.project")
local rt = require("retrace")
local settings = require("retrace.scene.settings")

local samples = os.getenv("RETRACE_SAMPLES")

local PLAIN = "expected-no-objects.png"
local MAPS = {
  -- Its reference has small placeholders where the objects from templates belong.
  {
    "02-sticker-knight",
    "expected.png",
    "sandbox.tmx",
    objects = true,
    skip = { "hero", "block", "coin" },
  },
  {
    "04-city-encodings",
    PLAIN,
    "example-city-base64.tmx",
    "example-city-external-tsx.tmx",
    "example-city-gzip.tmx",
    "example-city-zlib.tmx",
    "example-city-zstd.tmx",
    "example-city.json",
  },
  {
    "04-city-encodings",
    "expected-infinite-no-objects.png",
    "example-city-infinite-base64-compressed.tmx",
  },
  { "05-infinite-template", PLAIN, "orthogonal-infinite.tmj", "orthogonal-infinite.tmx" },
  { "06-mixed-tilesets", PLAIN, "orthogonal.tmx" },
  { "07-kenney-platformer", PLAIN, "tilemaps/level.json", "tilemaps/level.tmx" },
  { "08-arcade-ladders", PLAIN, "tiled_maps/map_with_ladders.json" },
  { "09-libtmx-objects", PLAIN, "objecttemplates.tmx", "b64zstd.tmx" },
  { "10-eight-flips", "expected.png", "8_tiles-flips.tmx" },
  { "11-sti-infinite", PLAIN, "tmx/ortho-inf.tmx" },
  { "12-image-layers", PLAIN, "orthogonal-complex.tmj", "orthogonal-complex.tmx" },
  { "14-nested-groups", "expected.png", "tiled_group_layers.tmx" },
  { "15-isometric", "expected.png", "test_isometric.tmx" },
}

-- For rounding in blends, and between JPEG decoders.
local TOLERANCE = 3

-- A spec's globals go through busted, which stops a loop from compiling.
local abs, max = math.abs, math.max

-- Tiled's pictures are clear where the game shows its background.
local function count_differences(image, picture)
  local drawn, expected = image.pixels, ffi.cast("const uint8_t *", picture.bytes)
  local back, count = settings.current.view.background, 0
  local red, green, blue = back[1] * 255, back[2] * 255, back[3] * 255
  for at = 0, #picture.bytes - 4, 4 do
    local alpha = expected[at + 3] / 255
    local error = max(
      abs(red + (expected[at] - red) * alpha - drawn[at]),
      abs(green + (expected[at + 1] - green) * alpha - drawn[at + 1]),
      abs(blue + (expected[at + 2] - blue) * alpha - drawn[at + 2])
    )
    count = count + (error > TOLERANCE and drawn[at + 3] > 0 and 1 or 0)
  end
  return count
end

-- Leaves the surroundings of these objects out of the comparison, by making them clear.
local function leave_out(image, name)
  for _, marker in ipairs(rt.find("map"):get("tilemap"):markers(name)) do
    local size = marker.size + rt.vec(32, 32)
    local corner = marker.position - size / 2
    for y = math.floor(corner.y), corner.y + size.y do
      local at = (y * image.width + math.floor(corner.x)) * 4
      ffi.fill(image.pixels + at, size.x * 4)
    end
  end
end

describe("a public map", function()
  if not samples then
    pending("draws as Tiled does (skipped: RETRACE_SAMPLES is not set)")
    return
  end
  local home = project.root
  teardown(function()
    project.open(home)
  end)

  for _, sample in ipairs(MAPS) do
    it("draws as Tiled does: " .. sample[1], function()
      project.open(samples .. "/tiled/" .. sample[1])
      local picture = Picture.load(project.root .. "/" .. sample[2])
      for at = 3, #sample do
        play.load(sample[at], { ["map.tilemap.objects"] = sample.objects or false })
        local image = assert(display.capture())
        assert.same({ picture.width, picture.height }, { image.width, image.height })
        for _, name in ipairs(sample.skip or {}) do
          leave_out(image, name)
        end
        -- Two rasterizers round the edges of scaled and turned objects differently.
        local allowed = sample.objects and image.width * image.height / 10000 or 0
        assert.near(0, count_differences(image, picture), allowed, sample[at])
      end
    end)
  end
end)
