-- Other people's images and Aseprite exports, from the folder in RETRACE_SAMPLES.
local e2e = require("tests.e2e.support.harness")
local ffi = require("ffi")
local native = require("retrace.base.native")
local rt, play = require("retrace"), require("retrace.testing")
local sha256 = require("tests.spec.support.sha256")
local studio = require("tests.spec.graphics.studio")
local system = require("tests.e2e.support.system")

local samples = os.getenv("RETRACE_SAMPLES")
if not samples then
  pending("the sample images and sheets were skipped: RETRACE_SAMPLES is not set")
  return
end

after_each(studio.close)

describe("PngSuite", function()
  it("decodes to the expected pixels", function()
    local count = 0
    local list = system.read(samples .. "/pngsuite/expected-rgba8.txt")
    for name, width, height, digest in list:gmatch("(%S+) (%d+) (%d+) (%x+)") do
      local bytes, image = system.read(samples .. "/pngsuite/" .. name), native.new("Image")
      assert(native.C.image_decode(bytes, #bytes, image, native.error), name)
      assert.same({ tonumber(width), tonumber(height) }, { image.width, image.height })
      local pixels = ffi.string(image.pixels, image.width * image.height * 4)
      native.C.image_free(image)
      assert.equal(digest, sha256(pixels), name)
      count = count + 1
    end
    assert.is_true(count > 0)
  end)
end)

-- The frames in the file's order, which a decoded hash has lost, and the tags.
local function read_export(text)
  local frames = {}
  for body in text:gmatch('"frame"%s*:.-"duration"%s*:%s*%d+') do
    table.insert(frames, (rt.json.decode("{" .. body .. "}")))
  end
  local tags = rt.json.decode(text).meta.frameTags or {}
  return frames, tags[1] and tags or { { name = "all", from = 0, to = #frames - 1 } }
end

-- The frames of one whole cycle of a tag.
local function cycle_of(tag)
  local first, last, step, order = tag.from, tag.to, 1, {}
  if (tag.direction or ""):find("reverse") then
    first, last, step = last, first, -1
  end
  for frame = first, last, step do
    table.insert(order, frame)
  end
  for index = (tag.direction or ""):find("pingpong") and #order - 1 or 0, 2, -1 do
    table.insert(order, order[index])
  end
  return order
end

-- Checks the opaque pixels of a frame that is drawn with its canvas at the view's top left.
local function assert_shows(source, frame)
  local shown, piece, offset = studio.shot(), frame.frame, frame.spriteSourceSize
  for y = 0, math.min(piece.h, shown.height - offset.y) - 1 do
    for x = 0, math.min(piece.w, shown.width - offset.x) - 1 do
      local alpha = source.bytes:byte(((piece.y + y) * source.width + piece.x + x) * 4 + 4)
      if
        alpha == 255
        and source:color(piece.x + x, piece.y + y) ~= shown:color(offset.x + x, offset.y + y)
      then
        error(
          ("the pixel at %d, %d is %s, not %s"):format(
            x,
            y,
            shown:color(offset.x + x, offset.y + y),
            source:color(piece.x + x, piece.y + y)
          )
        )
      end
    end
  end
end

for _, name in ipairs(system.list(samples .. "/aseprite")) do
  describe("the Aseprite export " .. name, function()
    it("plays each tag's frames, in order and on time", function()
      local folder, files, export, source = samples .. "/aseprite/" .. name .. "/", {}, nil, nil
      for _, file in ipairs(system.list(folder)) do
        files[("assets/%s/%s"):format(name, file)] = system.read(folder .. file)
        export = file:find("%.json$") and file or export
        source = file:find("%.png$") and e2e.picture(folder .. file) or source
      end
      studio.open(files)
      local frames, tags = read_export(system.read(folder .. export))
      local seen = {}
      for _, tag in ipairs(tags) do
        local animation = seen[tag.name] and tag.name .. "#2" or tag.name
        seen[tag.name] = true
        local sprite = { image = name .. "/" .. export, animation = animation, anchor = { 0, 0 } }
        studio.load({ { name = "it", components = { sprite = sprite } } }, { size = { 96, 96 } })
        local milliseconds = 0
        for _, frame in ipairs(cycle_of(tag)) do
          assert_shows(source, frames[frame + 1])
          milliseconds = milliseconds + frames[frame + 1].duration
          while rt.tick() * 1000 < milliseconds * 60 do
            assert.equal(frame, rt.find("it"):get("sprite"):current_frame())
            play.step()
          end
        end
      end
    end)
  end)
end
