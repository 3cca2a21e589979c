local json = require("retrace.base.json")

local function refusal(text)
  local value, message, line, column = json.decode(text)
  assert.is_nil(value)
  return ("%d:%d: %s"):format(line, column, message)
end

describe("reading JSON", function()
  it("takes comments and trailing commas", function()
    local value = json.decode('// top\n{ "a": [1, /* two */ 2.5,], "b": false, }')
    assert.same({ a = { 1, 2.5 }, b = false }, value)
  end)

  it("keeps null in its place, and the last of a repeated key", function()
    assert.same({ json.null, { a = 2 } }, json.decode('[null, {"a": 1, "a": 2}]'))
  end)

  it("unescapes strings, zeros and pairs too", function()
    assert.equal("é\0\n😀\u{fffd}", json.decode([["\u00e9\u0000\n\ud83d\ude00\ud800"]]))
  end)

  it("reads the same however the file was saved", function()
    for _, bytes in ipairs({
      '\239\187\191["é"]\r\n',
      '["\233"]',
      "\255\254" .. ('["\233"]'):gsub(".", "%0\0"),
      (('["\233"]'):gsub(".", "\0%0")),
    }) do
      assert.same({ "é" }, json.decode(bytes))
    end
  end)

  it("gives the place of a mistake, and the remedy", function()
    for text, expected in pairs({
      ['{"é": 1\n "b": 2}'] = "^2:2: .*add a comma",
      ["{'a': 1}"] = "^1:2: .*double quotes",
      ["{ speed: 1 }"] = "^1:3: .*found 'speed'",
      ['["é", 01]'] = "^1:7: .*found '01'",
      ["[True]"] = "^1:2: .*true, false, null",
      ['["C:\\art"]'] = "^1:5: .*/ in a path",
      ['["open\n]'] = "^1:2: .*closing",
      ["[1e999]"] = "^1:2: .*too large",
      ["[1] /* "] = "^1:5: .*%*/",
      ["[1]]"] = "^1:4: .*extra bracket",
      [" "] = "empty",
    }) do
      assert.matches(expected, refusal(text))
    end
  end)

  it("refuses a file that is cut short anywhere", function()
    local text = '{"a": [1.5, true, "\\u00e9"], /* b */ "c": null}'
    for size = 0, #text - 1 do
      assert.is_nil((json.decode(text:sub(1, size))))
    end
  end)

  it("states its limits", function()
    assert.is_table(json.decode(("["):rep(200) .. ("]"):rep(200)))
    assert.matches("^1:201: .*200 levels", refusal(("["):rep(100000)))
    assert.matches("64 MB", refusal((" "):rep(64 * 1024 * 1024 + 1)))
  end)

  it("locates the deepest part of a path that exists", function()
    local text = '{"objects": [\n  {},\n  { "name": 1 }\n]}'
    assert.same({ 3, 5 }, { json.locate(text, { "objects", 2, "name" }) })
    assert.same({ 3, 3 }, { json.locate(text, { "objects", 2, "other", 1 }) })
  end)

  local samples = os.getenv("RETRACE_SAMPLES")
  if not samples then
    pending("accepts the conformance files (skipped: RETRACE_SAMPLES is not set)")
    return
  end
  it("accepts the conformance files, and reads back what it writes of them", function()
    local count = 0
    for name in require("lfs").dir(samples .. "/json") do
      if name:match("%.json$") then
        local file = assert(io.open(samples .. "/json/" .. name, "rb"))
        local value, message = json.decode(file:read("*a"))
        file:close()
        assert.is_nil(message, name)
        assert.same(value, json.decode(json.encode(value)))
        count = count + 1
      end
    end
    assert.is_true(count > 90)
  end)
end)

describe("writing JSON", function()
  it("sorts keys, after any that were given an order", function()
    local value = json.ordered({ b = 1, a = 2, z = 3, [10] = 4, [9] = 5 }, { "z", "absent" })
    assert.equal('{"z":3,"9":5,"10":4,"a":2,"b":1}', json.encode(value))
  end)

  it("tells empty arrays from empty objects", function()
    assert.equal('{"a":[],"b":{}}', json.encode(json.decode('{"a": [], "b": {}}')))
    assert.equal("[{},[]]", json.encode({ json.object({}), json.array({}) }))
  end)

  it("indents, with short arrays on one line", function()
    local text = json.encode({ list = { { at = { 1, 2.5 } } } }, { indent = true })
    assert.equal('{\n  "list": [\n    {\n      "at": [1, 2.5]\n    }\n  ]\n}', text)
  end)

  it("puts what lies deeper than `levels` on one line", function()
    local text = json.encode({ list = { { at = { 1, 2.5 } } } }, { indent = true, levels = 2 })
    assert.equal('{\n  "list": [\n    { "at": [1, 2.5] }\n  ]\n}', text)
  end)

  it("gets any bytes back unchanged", function()
    local bytes = {}
    for code = 0, 255 do
      bytes[#bytes + 1] = string.char(code)
    end
    local value = { table.concat(bytes), "敵" }
    assert.same(value, json.decode(json.encode(value)))
  end)

  it("writes a replacement for what convert knows", function()
    local point = {}
    local function convert(value)
      return value == point and { 1, 2 } or nil
    end
    assert.equal('{"at":[1,2]}', json.encode({ at = point }, { convert = convert }))
  end)

  it("names the place of what JSON cannot hold", function()
    local loop = {}
    loop.again = loop
    assert.error_matches(function()
      json.encode(loop)
    end, "contains itself %(at again%)")
    assert.error_matches(function()
      json.encode({ a = { 1, 0 / 0 } })
    end, "NaN %(at a%[2%]%)")
    assert.error_matches(function()
      json.encode({ print })
    end, "a function")
  end)

  it("writes the digest that reading takes, whatever the layout", function()
    local value = { sum = true, [7] = -0.0, list = { 1.5, "é\0\255", false, json.null, {} } }
    local text = json.encode(value, { checksum = "sum", ascii = true })
    local read, digest = json.decode_digested(text, "sum")
    assert.equal(read.sum, digest)
    assert.is_true(json.has_own_digest(json.encode(read, { indent = true }), "sum"))
    assert.is_false(json.has_own_digest((text:gsub("1%.5", "1.25")), "sum"))
  end)

  it("shortens a float32", function()
    assert.equal(0.1, json.float32(0.10000000149011612))
  end)
end)

describe("rt.json", function()
  local api = require("retrace").json

  it("names an argument that is wrong", function()
    assert.error_matches(function()
      api.encode({}, true)
    end, "encode: expected options")
    assert.error_matches(function()
      api.object(nil)
    end, "object: expected a table")
    assert.error_matches(function()
      api.ordered({}, "name")
    end, "ordered: expected a list of keys")
  end)
end)
