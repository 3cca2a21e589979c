-- Objects with an ordinary script each: half swing up and down, and half chase a circling target.
-- A tick is timed whole, with all that the engine does round the scripts.
local bench = require("tests.bench.support.bench")

local HERE = "tests/bench/objects/"
local COUNT, TICKS = 100000, 200

-- style is "plain" (o.x and o.y) or "vec".
local function retrace(style, count, ticks, ...)
  -- stylua: ignore
  return bench.retrace(
    "run", "--project", HERE .. "game", "--headless", "--ticks", 1000000,
    "--set", "crowd.crowd.style=" .. style,
    "--set", "crowd.crowd.count=" .. count,
    "--set", "crowd.crowd.ticks=" .. ticks, ...
  )
end

local plain = bench.compare("100,000 objects that use o.x and o.y", {
  { "Retrace", retrace("plain", COUNT, TICKS, "--release") },
  { "LÖVE", bench.love(HERE .. "love", "plain", COUNT, TICKS) },
  { "with the watchdog", retrace("plain", COUNT, TICKS) },
})
plain:same("checksum", 1e-5)
plain:figures("ns_an_object")
plain:ratio("ns_an_object", "Retrace", "LÖVE", { at_most = 1.25 })
plain:ratio("ns_an_object", "with the watchdog", "Retrace")

local with_ffi = bench.love(HERE .. "love", "vec", COUNT, TICKS / 4)
with_ffi.env.VECTOR = "ffi"

local vec = bench.compare("The same, written with vectors", {
  { "Retrace", retrace("vec", COUNT, TICKS / 4, "--release") },
  { "LÖVE", bench.love(HERE .. "love", "vec", COUNT, TICKS / 4) },
  { "LÖVE with the FFI", with_ffi },
})
vec:same("checksum", 1e-5)
vec:figures("ns_an_object")
vec:ratio("ns_an_object", "LÖVE", "Retrace", { at_least = 4 })
vec:ratio("ns_an_object", "LÖVE with the FFI", "Retrace")
vec:figure("garbage_bytes_a_tick", "Retrace", { at_most = 0 })

local godot = bench.compare("The same, beside Godot 3's nodes in GDScript", {
  rounds = 3,
  { "Retrace", retrace("plain", COUNT, 20, "--release") },
  { "Godot 3", bench.godot("--path", HERE .. "godot", "--fixed-fps", 60, "--", COUNT, 20) },
})
godot:same("checksum", 1e-5)
godot:figures("ns_an_object")
godot:ratio("ns_an_object", "Godot 3", "Retrace", { at_least = 20 })

local growth = bench.compare("Growth with the number of objects", {
  rounds = 3,
  { "10,000", retrace("plain", 1e4, 1000, "--release") },
  { "100,000", retrace("plain", 1e5, 100, "--release") },
  { "1,000,000", retrace("plain", 1e6, 20, "--release") },
})
growth:figures("ns_an_object")
growth:figures("bytes_an_object")
growth:figures("ns_a_spawn")
