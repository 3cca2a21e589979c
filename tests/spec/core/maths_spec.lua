-- Every build, on every system, must give the bits that are pinned here. If one changes, recordings
-- stop replaying between systems: see runtime/cmake/maths.cmake.
local ffi = require("ffi")
local native = require("retrace.base.native")

native.include("base/hash.h")

local COUNT = 20000

local DIGESTS = {
  ["math.sin(x * 50)"] = "31a877ff59499571",
  ["math.cos(x * 50)"] = "4b923ca549903a1d",
  ["math.tan(x * 50)"] = "b36c9ca04e331b28",
  ["math.sin(x * 1e15)"] = "e13f11655ba3e499",
  ["math.asin(x)"] = "f07f33216904e189",
  ["math.acos(x)"] = "5f941b2666b2a5c9",
  ["math.atan(x * 9)"] = "4794815f8dfec595",
  ["math.atan2(x, y)"] = "6319f5e83d648d9d",
  ["math.sinh(x * 9)"] = "bc11b57e850b1d91",
  ["math.cosh(x * 9)"] = "85f298a64c663d83",
  ["math.tanh(x * 9)"] = "c811619a2121317e",
  ["math.exp(x * 50)"] = "fb33ee61ff79c284",
  ["math.log(x + 1)"] = "23fdf74c2fb4ee6a",
  ["math.log(x + 1, 3)"] = "7dc03a2d9c5006e0",
  ["math.log10(x + 1)"] = "457a0c13a4d7aebc",
  ["math.fmod(x * 1e6, y)"] = "3f1b79e419f751fb",
  ["math.pow(x + 1, y * 9)"] = "d55801e2c79f6efb",
  ["(x + 1) ^ (y * 9)"] = "d55801e2c79f6efb",
  ["x ^ 2"] = "986fc42a26bbde2d",
  ["x ^ 3"] = "9713b2cdcf8749a7",
  ["(x + 1) ^ 0.5"] = "c91fdc6798827863",
}

local function digest(formula, is_compiled)
  local fill = assert(loadstring(([[
    local results, count = ...
    for index = 0, count - 1 do
      local x, y = (index + 0.37) / count * 2 - 1, (index * 7919 %% count + 0.61) / count * 2 - 1
      results[index] = %s
    end
  ]]):format(formula)))
  if not is_compiled then
    jit.off(fill)
  end
  local results = ffi.new("double[?]", COUNT)
  fill(results, COUNT)
  return bit.tohex(native.C.hash_bytes(0, results, ffi.sizeof(results)))
end

describe("the maths library", function()
  for formula, expected in pairs(DIGESTS) do
    it("gives the same bits everywhere for " .. formula, function()
      assert.equal(expected, digest(formula, false))
      assert.equal(expected, digest(formula, true))
    end)
  end
end)
