-- A real window: the letterbox, the pointer, full screen, and files that change under it.
local e2e = require("tests.e2e.support.harness")
local studio = require("tests.spec.graphics.studio")
local system = require("tests.e2e.support.system")

local REPORTER = [[
local rt = require("retrace")
local Reporter = rt.behaviour({})
function Reporter:update()
  if rt.input.pressed("mouse_left") then
    local at = rt.input.pointer()
    print(("click %g,%g"):format(at.x, at.y))
  end
  if rt.input.pressed("f") then
    print("fullscreen " .. tostring(rt.window.fullscreen))
  end
end
return Reporter
]]

local function shader(expression)
  return ("vec4 effect(vec2 uv, vec4 color) {\n  return %s;\n}\n"):format(expression)
end

-- The view is blue, with a red picture over its top left quarter.
local function start(view)
  view.size, view.background, view.filter = { 200, 100 }, "#00f", "nearest"
  local sprite = { image = "mark.png", anchor = { 0, 0 } }
  local project = e2e.project({
    ["scripts/reporter.lua"] = REPORTER,
    ["assets/mark.png"] = studio.png("r"),
    ["assets/screen.glsl"] = shader("pixel(uv)"),
    ["assets/scenes/main.json"] = {
      view = view,
      objects = { { scale = { 100, 50 }, components = { sprite = sprite, reporter = {} } } },
    },
  })
  local screen = e2e.screen(640, 480)
  local game = project:start({ "run", "main", screen = screen })
  local window = screen:focus(game)
  local function resize(width, height)
    screen:xdotool("windowmove", window, 0, 0, "windowsize", "--sync", window, width, height)
  end
  return project, screen, game, resize
end

local function colors(screen, ...)
  local picture, found = screen:picture(), {}
  for index, at in ipairs({ ... }) do
    found[index] = picture:color(at[1], at[2])
  end
  return table.concat(found, " ")
end

-- The frame from before a resize stays on the screen for a while, and any one pixel of it may
-- happen to be right. So all of them must be, in one picture.
local function wait_for_colors(screen, expected, ...)
  local places, seen = { ... }, nil
  system.poll(function()
    seen = colors(screen, unpack(places))
    return seen == expected
  end)
  assert.equal(expected, seen)
end

describe("the window", function()
  after_each(e2e.cleanup)

  it("letterboxes the view at any size, and maps the pointer into it", function()
    local _, screen, game, resize = start({})
    resize(600, 400) -- three times the size, with bars of 50
    wait_for_colors(screen, "#000000 #ff0000 #ff0000", { 0, 49 }, { 0, 50 }, { 299, 199 })
    wait_for_colors(screen, "#0000ff #0000ff #000000", { 300, 200 }, { 599, 349 }, { 599, 350 })
    screen:click(450, 110)
    game:wait_for("click 150,20")

    resize(600, 100) -- its own size, with bars of 200
    wait_for_colors(screen, "#ff0000 #0000ff #000000", { 200, 0 }, { 399, 99 }, { 199, 60 })
    screen:click(210, 30)
    game:wait_for("click 10,30")
    assert.equal("", game:stderr())
  end)

  it("magnifies by whole numbers, and asks for full screen on F11 and Alt+Enter", function()
    local _, screen, game, resize = start({ integer_scale = true })
    resize(500, 300)
    local edges = "#000000 #ff0000 #0000ff #000000"
    wait_for_colors(screen, edges, { 49, 50 }, { 50, 50 }, { 449, 249 }, { 450, 249 })
    screen:key("F11")
    screen:key("f")
    game:wait_for("fullscreen true")
    screen:key("alt+Return")
    screen:key("f")
    game:wait_for("fullscreen false")
  end)

  it("shows saved images and shaders, and keeps the old ones when they are broken", function()
    local project, screen, game, resize = start({ shader = "screen.glsl" })
    resize(600, 400)
    screen:wait_for_color(599, 349, "#0000ff")
    project:save("assets/mark.png", studio.png("g"))
    screen:wait_for_color(299, 199, "#00ff00")
    project:save("assets/screen.glsl", shader("pixel(uv).gbra"))
    screen:wait_for_color(299, 199, "#ff0000")

    project:save("assets/mark.png", studio.png("b"):sub(1, 40))
    game:wait_for("assets/mark.png: the image is cut short")
    project:save("assets/screen.glsl", shader("pixle(uv)"))
    game:wait_for("assets/screen.glsl:2: ")
    assert.equal("#00ff00", colors(screen, { 599, 349 }))
    assert.equal(1, project:run({ "check" }).status)
    project:save("assets/mark.png", studio.png("w"))
    project:save("assets/screen.glsl", shader("pixel(uv)"))
    screen:wait_for_color(299, 199, "#ffffff")
    screen:wait_for_color(599, 349, "#0000ff")
    assert.equal(0, project:run({ "check" }).status)
  end)
end)
