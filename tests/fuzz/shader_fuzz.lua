-- Any text is made ready for the driver as plain ASCII, with all its code and each line's number.
local fuzz = require("tests.fuzz.support")
local shader_source = require("retrace.features.display.shader_source")

local function line_ends(text)
  return select(2, text:gsub("\r\n?", "\n"):gsub("\n", ""))
end

fuzz.run(function(input)
  local source = shader_source.clean(input)
  fuzz.require(line_ends(source) == line_ends(input) and not source:find("[%z\r\128-\255]"))
  local head, body = shader_source.split(source)
  local first, line, rest = head:match("^#line 1\n(.*)\n$"), body:match("^#line (%d+)\n(.*)$")
  fuzz.require(first .. rest == source)
  fuzz.require(rest == "" or tonumber(line) == line_ends(first) + 1)
end)
