-- All that manual_e2e.lua does not run, and what covers it instead.
return {
  -- A page, some text of its block, and the cover.
  blocks = {
    { "tutorial", "", "tutorial_e2e.lua follows the whole page" },
    { "time", "--verify: tick", "verify_e2e.lua provokes this message" },
    { "architecture", "examples/ ", "a diagram, which layers_spec.lua and the build enforce" },
    { "from-love", "love.update", "another engine's code, for comparison" },
    { "from-unity", "MonoBehaviour", "another engine's code, for comparison" },
    { "from-unity", "hsItemGetSelf", "another engine's code, for comparison" },
  },

  -- How a line of shell starts, and the cover. These compile Retrace or install it.
  commands = {
    { "./dev ", ".ci/run runs build, test, lint and test-dist; here, ./dev must know the command" },
    { "cmake -S ", "./dev configures and builds in the same way for every test" },
    { "cmake --install ", "shipping_e2e.lua installs to a prefix and runs that copy" },
    { "sudo cmake --install ", "the same" },
    { "(cd build && cpack)", "shipping_e2e.lua, with ./dev test --long" },
    { "retrace pack --target windows", "tests/dist/packing_e2e.lua, after ./dev dist" },
  },
}
