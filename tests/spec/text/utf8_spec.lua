local utf8 = require("utf8")

local TEXT = "aé時😀"

describe("utf8", function()
  it("encodes and decodes the ends of each size", function()
    local codes = { 0, 0x7f, 0x80, 0x7ff, 0x800, 0xffff, 0x10000, 0x10ffff }
    local text = utf8.char(unpack(codes))
    assert.equal("\0\u{7f}\u{80}\u{7ff}\u{800}\u{ffff}\u{10000}\u{10ffff}", text)
    assert.same(codes, { utf8.codepoint(text, 1, -1) })
    assert.equal(#codes, select(2, text:gsub(utf8.charpattern, "")))
  end)

  it("counts, and says where text is not valid", function()
    assert.same({ 4, 2, 0 }, { utf8.len(TEXT), utf8.len(TEXT, 4), utf8.len(TEXT, 11) })
    for _, bad in ipairs({ "\128", "\192\128", "\227\129", "\244\144\128\128", "\255" }) do
      assert.same({ nil, 2 }, { utf8.len("a" .. bad) })
    end
  end)

  it("finds offsets from either end", function()
    assert.same({ 4, 11, 7 }, { utf8.offset(TEXT, 3), utf8.offset(TEXT, 5), utf8.offset(TEXT, -1) })
    assert.equal(4, utf8.offset(TEXT, 0, 6))
    assert.same({}, { utf8.offset(TEXT, 6), utf8.offset(TEXT, -5) })
  end)

  it("walks characters", function()
    local found = {}
    for position, code in utf8.codes(TEXT) do
      found[position] = code
    end
    assert.same({ 97, 233, [4] = 0x6642, [7] = 0x1f600 }, found)
  end)

  it("raises as Lua 5.3 does", function()
    local function assert_raises(message, called, ...)
      assert.matches(message, select(2, pcall(called, ...)), 1, true)
    end
    assert_raises("bad argument #1 to 'char' (value out of range)", utf8.char, 0x110000)
    assert_raises("bad argument #3 to 'codepoint' (out of range)", utf8.codepoint, "a", 2)
    assert_raises("invalid UTF-8 code", utf8.codepoint, "\255")
    assert_raises("continuation byte", utf8.offset, TEXT, 1, 3)
  end)
end)
