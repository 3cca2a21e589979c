-- Trials of the samples about drawing, cameras, sprites and text.
local assert = require("luassert")
local play = require("retrace.testing")
local rt = require("retrace")
local try = require("tests.e2e.manual.try")

-- Checks that the scene which `start` starts does not look like an empty one.
local function shows(start)
  local empty = try.frame()
  start()
  play.step()
  assert(try.frame() ~= empty, "the sample paints nothing")
end

local function paints(code)
  shows(function()
    try.behaviour(code, "{ state = { charge = 0.5 } }", { position = { 100, 60 } })
  end)
end

local function minimap()
  return try.json(try.sample("cameras", '"zoom": 0.125'))
end

return {
  { "drawing", "Shield:draw", paints },
  { "drawing", "Flag:draw", paints },
  { "drawing", "Portrait:draw_ui", paints },
  {
    "drawing",
    "Fog:draw",
    function(code)
      shows(function()
        try.behaviour(code, nil, { components = { shape = {} } })
      end)
    end,
  },
  { "drawing", "Painter:draw", paints },
  { "text", "Hud:draw_ui", paints },
  {
    "editor",
    "Guard:draw_editor",
    function(code)
      -- Only the editor calls `draw_editor`, so here `draw` does.
      paints((code:gsub("\nreturn", "\nfunction Guard:draw() self:draw_editor(1) end\n%0")))
    end,
  },
  {
    "cameras",
    "rt.camera.follow(",
    function(code)
      try.behaviour(code, nil, { position = { 2000, 300 } })
      play.step(120)
      assert.near(2000, rt.camera.x, 120)
    end,
  },
  {
    "cameras",
    "rt.draw.camera()",
    function(code)
      try.scene(minimap())
      shows(function()
        try.behaviour(code, nil, { position = { 100, 100 } }, minimap())
      end)
    end,
  },
  {
    "cameras",
    "canvas:map",
    function(code)
      local map = minimap()
      map.components.camera.canvas, map.components.camera.background = "map", "#ffffff"
      shows(function()
        try.behaviour(code, nil, {}, map)
      end)
    end,
  },
  {
    "effects",
    "Door:on_click",
    function(code)
      try.behaviour(code, nil, { components = { shape = {} } })
      play.click(4, 4)
      play.step(90)
      assert.equal("cave", rt.scene())
    end,
  },
  {
    "effects",
    "vec4 effect(",
    function(code)
      try.write("assets/flash.glsl", code)
      local sprite = { image = "flag.png", shader = "flash.glsl" }
      try.scene({ name = "flag", components = { sprite = sprite } })
      shows(function()
        rt.find("flag"):get("sprite").uniforms = { flash = 1 }
      end)
    end,
  },
  {
    "graphics",
    "Hero:on_animation_end",
    function(code)
      local hero = try.behaviour(code, nil, { components = { sprite = { image = "hero.json" } } })
      play.tap("space")
      play.step(2)
      assert.equal("attack", hero.object:get("sprite").animation)
      play.step(10)
      assert.equal("idle", hero.object:get("sprite").animation)
    end,
  },
  {
    "text",
    "Talk:update",
    function(code)
      try.behaviour(code, nil, {}, try.json(try.sample("text", '"typewriter"')))
      local typewriter = rt.find("line"):get("typewriter")
      play.step(2)
      for _, is_typing in ipairs({ true, false }) do
        play.tap("space")
        play.step(2)
        assert.equal(is_typing, typewriter.is_typing)
      end
    end,
  },
}
