-- Builds the level of docs/editor.md in a `retrace new` project, by mouse and keyboard alone.
local Designer = require("tests.e2e.support.designer")
local e2e = require("tests.e2e.support.harness")

return function()
  local project, screen = e2e.project({}), e2e.screen()
  project:output({ "new", "." })
  local designer = Designer.new(project, screen, project:start({ "edit", screen = screen }))

  designer:click("New")
  designer:enter("hill")
  designer:type_in("gravity.y", "2*900")

  designer:drag("block piece", { 128, 592 })
  designer:drag("Resize right", { by = { 512, 0 } })

  designer:drag("slope piece", { 384, 544 })
  designer:drag("Point 3", { 704, 576 })
  designer:drag("New point 3", { 704, 512 })

  designer:drag("block piece", { 864, 368 })
  designer:drag("Resize bottom right", { by = { 288, 224 } })

  designer:drag("crate piece", { 928, 336 })
  designer:drag("goal prefab", { 1120, 304 })
  designer:drag("player prefab", { 160, 544 })

  designer:drag("lift piece", { 752, 448 })
  designer:drag("Resize top", { by = { 0, -8 } })
  designer:drag("Resize bottom", { by = { 0, 152 } })
  designer:type_in("frequency.y", "1/4")
  return designer
end
