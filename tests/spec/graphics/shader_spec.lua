local log = require("retrace.base.log")
local rt, play = require("retrace"), require("retrace.testing")
local studio = require("tests.spec.graphics.studio")

local project

before_each(function()
  project = studio.open({ ["assets/a.png"] = studio.png("rg", "bw") })
  stub(log, "note")
end)

after_each(function()
  log.note:revert()
  studio.close()
end)

local function write(declarations, expression)
  local effect = "%s\nvec4 effect(vec2 uv, vec4 color) { return vec4(%s, 1); }"
  project:write("assets/s.glsl", effect:format(declarations, expression))
end

-- The colours that the shader paints with each table of uniforms in turn.
local function painted(...)
  local each, points = { ... }, {}
  local picture = studio.paint(function()
    for index, uniforms in ipairs(each) do
      rt.draw.shader("s.glsl", uniforms)
      rt.draw.image("a.png", index * 10, 10, { scale = 4 })
      points[2 * index - 1], points[2 * index] = index * 10, 10
    end
  end, { filter = "nearest" })
  return studio.colors(picture, unpack(points))
end

describe("a shader's uniform", function()
  it("has its initialiser whenever it is not given", function()
    write("uniform vec2 a = vec2(1, 0.2); uniform int b[2] = int[](0, 1);", "a, b[1] - b[0]")
    assert.equal("#ff33ff #0000ff #ff3300 #ff33ff", painted({}, { a = 0 }, { b = { 1 } }, {}))
  end)

  it("is warned of if it is misspelt, but not if it is only unused", function()
    write("uniform float flash, spare;", "flash, 0, 0")
    assert.equal("#ff0000 #000000", painted({ flash = 1, spare = 1 }, { flahs = 1 }))
    assert.equal(1, #log.note.calls)
    assert.matches(
      's.glsl: unknown uniform "flahs"; did you mean "flash"',
      log.note.calls[1].vals[1]
    )
  end)

  it("may be an array, given flat or item by item", function()
    write("uniform vec3 palette[3]; uniform int which;", "palette[which]")
    assert.equal(
      "#00ff00 #0000ff #ff0000 #000000",
      painted(
        { palette = { "#f00", "#0f0" }, which = 1 },
        { palette = { 0, 0, 0, 0, 0, 0, 0, 0, 1 }, which = 2 },
        { palette = { rt.vec(1, 0) } },
        { palette = { "#f00" }, which = 2 }
      )
    )
  end)

  it("may be an array of which only the first item is used", function()
    write("uniform vec3 palette[3];", "palette[0]")
    assert.equal("#ff0000", painted({ palette = { "#f00", "#0f0", "#00f" } }))
  end)

  it("may be of whole numbers, exactly, or of booleans", function()
    write(
      "uniform ivec2 i; uniform uvec3 u; uniform bvec2 b;",
      "i == ivec2(-3, 16777217), u.z == 4000000000u, b.y"
    )
    assert.equal(
      "#ffffff #000000",
      painted({ i = { -3, 16777217 }, u = { 0, 0, 4e9 }, b = { false, true } }, {})
    )
  end)

  it("may be a matrix, column by column, or an array of structures", function()
    write(
      "uniform mat2 m; struct Lamp { float power; }; uniform Lamp lamps[2];",
      "m[1], lamps[1].power"
    )
    assert.equal(
      "#ff0000 #00ffff",
      painted({ m = { 0, 0, 1, 0 } }, { m = { { 0, 0 }, { 0, 1 } }, lamps = { {}, { power = 1 } } })
    )
  end)

  it("may be a picture, which repeats and reloads, or a canvas", function()
    write(
      "uniform sampler2D first, second;",
      "pixel(first, vec2(1.75, 0.25)).rgb + texture(second, uv).rgb"
    )
    local sheet = rt.draw.canvas("input", 2, 2)
    local function paint()
      rt.draw.into(sheet, function()
        rt.draw.clear("#00f")
      end)
      rt.draw.group(
        { shader = "s.glsl", uniforms = { first = "a.png", second = sheet } },
        function() end
      )
    end
    assert.equal("#00ffff", studio.paint(paint):color(5, 5))
    project:change("assets/a.png", studio.png("r"))
    assert.equal("#ff00ff", studio.shot():color(5, 5))
  end)

  it("is named when its value makes no sense", function()
    write("uniform float amount;", "vec3(amount)")
    assert.equal("#000000", painted({ amount = "much" }))
    assert.matches('assets/s.glsl: uniform "amount": expected a number', log.note.calls[1].vals[1])
  end)
end)

describe("a shader", function()
  local HEAD = [[
    /* #extension GL_NO_such : require
    */
    #version 330 core
    #ifdef GL_ARB_gpu_shader5
    #extension GL_ARB_gpu_shader5 : enable // why not
    #endif
    #extension GL_ARB_shading_language_420pack : enable
    uniform float amount = 1.0;]]

  it("may ask for extensions, and keeps its line numbers", function()
    write(HEAD, "vec3(amount)")
    assert.equal("#ffffff", painted({}))
    write(HEAD, "vec3(amuont)")
    studio.assert_raises(function()
      painted({})
    end, "assets/s.glsl:9: .*amuont")
  end)

  it("may have a spaced #version, and one in a comment", function()
    write("# version 330\n/* #version 120 */ uniform float amount = 1.0;", "vec3(amount)")
    assert.equal("#ffffff", painted({}))
  end)

  it("for the view can spare the interface", function()
    write("", "pixel(uv).gbr")
    local Panel = rt.behaviour({})
    function Panel.draw_ui()
      rt.draw.rect(0, 0, 10, 10, "#f00")
    end
    play.define("panel", Panel)
    for _, is_low in ipairs({ false, true }) do
      for _, is_sharp in ipairs({ false, true }) do
        for shades, panel in pairs({ [true] = "#0000ff", [false] = "#ff0000" }) do
          studio.load({ { components = { panel = {} } } }, {
            background = "#f00",
            shader = "s.glsl",
            shade_interface = shades,
            low_resolution = is_low,
            sharp_interface = is_sharp,
          })
          assert.equal(
            panel .. " #0000ff #000000",
            studio.colors(studio.in_window(200, 128), 40, 5, 100, 100, 5, 5)
          )
        end
      end
    end
  end)
end)
