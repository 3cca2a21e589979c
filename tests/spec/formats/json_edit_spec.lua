local json = require("retrace.base.json")
local json_edit = require("retrace.base.json.edit")

local SCENE = [[
{
	// The first room.
	"gravity": [ 0,900.0 ], // pixels
	"objects": [
		{ "name": "lift", "components": {} },
		{ "name": "crate" } // heavy
	]
}
]]

local function swapped(text, old, new)
  local first, last = assert(text:find(old, 1, true))
  return text:sub(1, first - 1) .. new .. text:sub(last + 1)
end

local function utf16(ascii)
  return "\255\254" .. ascii:gsub(".", "%0\0")
end

describe("editing JSON", function()
  it("rewrites only the numbers that changed", function()
    assert.equal(swapped(SCENE, "[ 0,", "[ 5,"), json_edit.set(SCENE, { "gravity" }, { 5, 900 }))
  end)

  it("makes the objects that are missing on the way", function()
    local edited = json_edit.set(SCENE, { "objects", 1, "components", "body", "mass" }, 2)
    assert.equal(swapped(SCENE, "{}", '{ "body": { "mass": 2 } }'), edited)
  end)

  it("adds to a one-line object on that line", function()
    local edited = json_edit.set(SCENE, { "objects", 2, "layer" }, 3)
    assert.equal(swapped(SCENE, '"crate"', '"crate", "layer": 3'), edited)
  end)

  it("appends on a new line, and leaves a remark with its item", function()
    local edited = json_edit.insert(SCENE, { "objects", 3 }, { name = "key" })
    assert.equal(swapped(SCENE, " // heavy", ', // heavy\n\t\t{ "name": "key" }'), edited)
  end)

  it("removes an item with its line", function()
    local edited = json_edit.remove(SCENE, { "objects", 1 })
    assert.equal(swapped(SCENE, '\t\t{ "name": "lift", "components": {} },\n', ""), edited)
  end)

  it("keeps CRLF and UTF-16", function()
    local edited = json_edit.set(utf16('{\r\n    "a": 1\r\n}'), { "b" }, true)
    assert.equal(utf16('{\r\n    "a": 1,\r\n    "b": true\r\n}'), edited)
  end)

  it("escapes what a Windows-1252 file cannot hold", function()
    assert.equal('["caf\233", "\\u6575"]', json_edit.set('["caf\233"]', { 2 }, "敵"))
  end)

  it("sets the last of a repeated key, and removes them all", function()
    assert.equal('{"a":1,"a":3}', json_edit.set('{"a":1,"a":2}', { "a" }, 3))
    assert.equal('{"b":0}', json_edit.remove('{"a":1,"b":0,"a":2}', { "a" }))
  end)

  it("refuses a broken file and a path that cannot exist", function()
    assert.matches("^line 1, column 2: ", select(2, json_edit.set("{", { "a" }, 1)))
    assert.same(
      { nil, "the file has no place for objects.9" },
      { json_edit.set(SCENE, { "objects", 9, "name" }, "x") }
    )
  end)
end)

describe("any edit of any JSON", function()
  local GAPS = { "", "", " ", " ", "\n", "\r\n\t", "\n  ", " /*#, ]*/ ", ' //# "}\n', "\n//#\n " }
  local SCALARS = { 0, -1.5, true, false, json.null, "", "é,//", ("long "):rep(20) }
  local seed

  local function pick(count)
    seed = seed * 16807 % 2147483647
    return seed % count + 1
  end

  local function random_value(depth)
    if depth == 0 or pick(4) == 1 then
      return SCALARS[pick(#SCALARS)]
    end
    local is_array = pick(2) == 1
    local value = is_array and json.array({}) or json.object({})
    for index = 1, pick(4) - 1 do
      value[is_array and index or "k" .. index] = random_value(depth - 1)
    end
    return value
  end

  local function gap()
    return GAPS[pick(#GAPS)]
  end

  local function scrawl(value)
    if type(value) ~= "table" then
      return json.encode(value)
    end
    local is_array, items = json.is_array(value), {}
    while value[is_array and #items + 1 or "k" .. #items + 1] ~= nil do
      local step = is_array and #items + 1 or "k" .. #items + 1
      local key = is_array and "" or ('"%s" : '):format(step)
      items[#items + 1] = gap() .. key .. scrawl(value[step]) .. gap()
    end
    local ending = (#items > 0 and pick(3) == 1 and "," or "") .. gap()
    return (is_array and "[%s%s]" or "{%s%s}"):format(table.concat(items, ","), ending)
  end

  -- Runs the check on a container somewhere in a random file, with a step that may be new to it.
  local function for_random_files(check)
    for case = 1, 300 do
      seed = case * 7919
      local root = { random_value(3), random_value(3) }
      local text, container, path = scrawl(root), root, {}
      while true do
        local step = json.is_array(container) and pick(#container + 1) or "k" .. pick(3)
        path[#path + 1] = step
        if type(container[step]) ~= "table" or pick(4) == 1 then
          check(text, path, container, step, root)
          break
        end
        container = container[step]
      end
    end
  end

  local function assert_holds(root, text)
    assert.equal(json.encode(root), json.encode((json.decode(text))), text)
  end

  local function comments(text)
    return select(2, text:gsub("#", ""))
  end

  it("sets just that value", function()
    for_random_files(function(text, path, container, step, root)
      container[step] = random_value(2)
      assert_holds(root, json_edit.set(text, path, container[step]))
    end)
  end)

  it("changes no byte when the value is the same", function()
    for_random_files(function(text, path, container, step)
      if container[step] ~= nil then
        assert.equal(text, json_edit.set(text, path, container[step]))
      end
    end)
  end)

  it("inserts without losing a comment", function()
    for_random_files(function(text, path, container, step, root)
      if json.is_array(container) then
        table.insert(container, step, random_value(2))
        local edited = json_edit.insert(text, path, container[step])
        assert_holds(root, edited)
        assert.equal(comments(text), comments(edited))
      end
    end)
  end)

  it("removes just that value, and no comment outside it", function()
    for_random_files(function(text, path, container, step, root)
      local removed = container[step]
      if json.is_array(container) then
        table.remove(container, step)
      else
        container[step] = nil
      end
      local edited = json_edit.remove(text, path)
      assert_holds(root, edited)
      assert.is_true(type(removed) == "table" or comments(text) == comments(edited))
    end)
  end)
end)
