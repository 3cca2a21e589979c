-- Configuring the build on a system whose libraries are old.
local e2e = require("tests.e2e.support.harness")

local function package_file(name, version)
  local text = "Name: %s\nDescription: a mock\nVersion: %s\nCflags: -I${pcfiledir}/include\n"
  return text:format(name, version)
end

local function configure(sdl_version, luajit_year)
  local header = '#define LUAJIT_COPYRIGHT "Copyright (C) 2005-%d Mike Pall"\n'
  local project = e2e.project({
    ["sdl2.pc"] = package_file("sdl2", sdl_version),
    ["luajit.pc"] = package_file("luajit", "2.1.0-beta3"),
    ["include/luajit.h"] = header:format(luajit_year),
  })
  local result = e2e.run({
    "cmake",
    "-S" .. e2e.root,
    "-B" .. project:path("build"),
    "-DBUILD_TESTING=OFF",
    env = { PKG_CONFIG_PATH = project.folder },
    seconds = 300,
  })
  return result.status, (result.stderr:gsub("%s+", " "))
end

describe("CMake", function()
  after_each(e2e.cleanup)

  it("names every library of Ubuntu 22.04's that is too old", function()
    local status, said = configure("2.0.20", 2017)
    assert.equal(1, status)
    assert.matches("sdl2 2.0.20 is too old: Retrace needs 2.24 or later", said, 1, true)
    assert.matches("LuaJIT from 2017 is too old", said, 1, true)
    assert.matches("Debian 12 and Ubuntu 24.04 are the oldest", said, 1, true)
  end)

  it("takes those of Ubuntu 24.04", function()
    assert.same({ 0, "" }, { configure("2.30.0", 2023) })
  end)
end)
