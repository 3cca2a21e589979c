local json = require("retrace.base.json")
local script_defaults = require("retrace.tools.editing.script_defaults")
local tiled_text = require("retrace.tools.editing.tiled_text")

describe("the editor of a map's text", function()
  local SPEED = { name = "speed", type = "int", value = 3 }

  it("passes over layers, objects and properties that are not tables", function()
    local text = [[{ "layers": [7, { "objects": 1, "layers": true },
      { "objects": [true, { "id": 2, "properties": [5, { "name": "speed", "value": "" }] }] }] }]]
    local object = json.decode(tiled_text.set_property(text, "2", SPEED)).layers[3].objects[2]
    assert.same({ 5, SPEED }, object.properties)
  end)
end)

describe("saving a default into a script", function()
  local function saved(declaration)
    local text = ("return { properties = { speed = { %s } } }"):format(declaration)
    return script_defaults
      .set(text, { name = "speed", type = "number" }, 5)
      :match("speed = { (.*) } } }")
  end

  it("adds it after a function that has commas", function()
    local declaration = 'type = "number", check = function(v) if v then return nil, "no" end end'
    assert.equal(declaration .. ", default = 5", saved(declaration))
  end)

  it("leaves a function's own variables alone", function()
    local check =
      "check = function() for _ = 1, 2 do repeat local a, default = 1, 2 until a end end"
    assert.equal("default = 5, " .. check, saved("default = 1, " .. check))
  end)
end)

describe("a map's object whose id is another's too", function()
  it("is not edited, since the wrong one might be", function()
    for _, text in ipairs({
      '<map><objectgroup><object id="1" y="5"/><object id="1"/></objectgroup></map>',
      '{ "layers": [{ "objects": [{ "id": 1, "y": 5 }] }, { "objects": [{ "id": 1 }] }] }',
    }) do
      assert.error_matches(function()
        tiled_text.move(text, "1", { x = 3, y = 0 })
      end, "several objects of the map have its id")
    end
  end)
end)
