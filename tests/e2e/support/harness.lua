-- All that an end-to-end test needs, under one name. Each file of tests calls
-- `after_each(e2e.cleanup)`, which ends the processes and removes the folders that a test made.
local Picture = require("tests.e2e.support.picture")
local Project = require("tests.e2e.support.project")
local Screen = require("tests.e2e.support.screen")
local process = require("tests.e2e.support.process")
local system = require("tests.e2e.support.system")

return {
  project = Project.new,
  screen = Screen.new,
  picture = Picture.load,
  start = process.start,
  run = process.run,
  output = process.output,
  cleanup = system.cleanup,
  wait_until = system.wait_until,
  sleep = system.sleep,
  now = system.now,
  read = system.read,
  root = system.root,
  binary = system.binary,
  long = os.getenv("RETRACE_LONG") ~= nil, -- ./dev test --long
  sanitized = os.getenv("RETRACE_SANITIZED") ~= nil, -- ./dev test --sanitize
}
