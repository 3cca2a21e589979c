local Draft = require("retrace.tools.editing.draft")
local json = require("retrace.base.json")
local json_document = require("retrace.base.json.document")
local json_edit = require("retrace.base.json.edit")

local ITEM = '{ "name": "crate", "position": [1.50, 2], "children": [{ "name": "lid" }] }'
local TALL = '{\r\n\t\t"name": "caf\233",\r\n\t\t"position": [1, 2]\r\n\t}'
local COUNT = 90

local function scene(opening, item, gap, closing)
  return opening .. item:rep(COUNT, gap) .. closing
end

local TOP, NESTED = { "objects" }, { "objects", 1, "children" }
-- stylua: ignore
local FILES = {
  ["an item a line"] = { TOP, scene('{\n  "objects": [\n    ', ITEM, ",\n    ", "\n  ]\n}\n") },
  ["one line"] = { TOP, scene('{\n "objects": [', ITEM, ", ", "] }") },
  ["two items a line"] = { TOP, scene('{ "objects": [\n   ', ITEM .. ", " .. ITEM, ",\n   ", "] }") },
  ["no spaces"] = { TOP, scene('{"objects":[', ITEM:gsub(" ", ""), ",", "]}") },
  ["comments and a byte order mark"] =
    { TOP, scene('\239\187\191{ "objects": [ // all\n  ', ITEM, " /* a */ , // b\n  // c\n  ", ", // d\n] }") },
  ["tabs, CRLF and Windows-1252"] = { TOP, scene('{ "objects": [\r\n\t', TALL, ",\r\n\t", "\r\n] }") },
  ["one large group"] =
    { NESTED, scene('{ "objects": [\n  { "children": [\n    ', ITEM, ",\n    ", "\n  ] }\n] }") },
}

local LONG = { name = "naïve", tags = { ("long"):rep(12), ("longer"):rep(8) } }

describe("a draft of a long file", function()
  for name, file in pairs(FILES) do
    it("with " .. name .. " gets the bytes that editing the whole file gives", function()
      local list, text = unpack(file)
      local draft, count, state = Draft.new(text), #json_edit.get(text, list), 1
      local function roll(most)
        state = state * 48271 % 2147483647
        return state % most + 1
      end
      local function any_item(last, ...)
        return Draft.joined(list, ({ 1, 2, last - 1, last })[roll(8)] or roll(last), ...)
      end
      local function both(operation, path, value)
        text = assert(json_edit[operation](text, path, value))
        draft[operation](draft, path, value)
      end
      for step = 1, 100 do
        both("set", any_item(count, "position"), { roll(9), 2 })
        both("set", any_item(count, "components", "tuned"), LONG)
        both("remove", any_item(count, "name"))
        both("insert", any_item(count + 1), roll(2) == 1 and json_edit.fitted(LONG) or { x = 1 })
        local path = any_item(count + 1)
        local excerpt = draft:excerpt(path)
        assert.same(json_edit.excerpt(text, path), excerpt)
        both("remove", path)
        both("insert", any_item(count + 1), excerpt)
        both("remove", any_item(count + 1))
        if step % 25 == 0 then
          assert.equal(text, draft:text())
        end
      end
      for left = count, 1, -1 do
        both("remove", Draft.joined(list, roll(left)))
      end
      assert.equal(text, draft:text())
    end)
  end

  it("parses the whole file once, however many of its objects change", function()
    local text = FILES["an item a line"][2]
    local draft, parse, whole = Draft.new(text), json_document.parse, 0
    json_document.parse = function(bytes)
      whole = whole + (#bytes > #text / 2 and 1 or 0)
      return parse(bytes)
    end
    finally(function()
      json_document.parse = parse
    end)
    for at = 1, COUNT do
      draft:set({ "objects", at, "layer" }, at)
      draft:insert({ "objects", COUNT + at }, json.object({}))
    end
    assert.equal(1, whole)
  end)

  it("names the place in the whole file that an edit cannot reach", function()
    assert.has_error(function()
      Draft.new(FILES["one line"][2]):set({ "objects", 50, "name", "x" }, 1)
    end, "the file has no place for objects.50.name.x")
  end)
end)
