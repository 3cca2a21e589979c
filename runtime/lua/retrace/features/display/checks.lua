-- What `retrace check` verifies about images, fonts, sheets and shaders.
local display = require("retrace.features.display.window")
local file_kinds = require("retrace.base.file_kinds")
local fonts = require("retrace.features.display.fonts")
local log = require("retrace.base.log")
local native = require("retrace.base.native")
local pictures = require("retrace.features.display.pictures")
local project = require("retrace.project.project")
local shaders = require("retrace.features.display.shaders")
local sheets = require("retrace.features.display.sheets")

local checks = {}

---@param file string
---@return string? problem
local function check_shader(file)
  local renderer, reason = display.renderer()
  if not renderer then
    log.warn("shaders are not checked: " .. reason)
    return nil
  end
  local program, problem = shaders.compile(renderer, file)
  if program then
    native.C.shader_destroy(program)
  end
  return problem
end

local BY_KIND =
  { picture = pictures.file_problem, font = fonts.file_problem, shader = check_shader }

---@param values table
---@return string? problem
local function check_image(values)
  -- That a file is missing is reported for every asset alike.
  if not (values.image and project.find_asset(values.image)) then
    return nil
  end
  local sheet = sheets.get(values.image, values.columns, values.rows)
  if values.animation and not sheets.clip(sheet, values.animation) then
    return sheets.no_such_clip(sheet, values.animation) or sheets.problem(sheet)
  end
  return sheets.problem(sheet)
end

---@param values table
---@return string? problem
local function check_text(values)
  return fonts.problem(values.font)
end

local BY_COMPONENT = { sprite = check_image, particles = check_image, text = check_text }

---@param file string
---@param report retrace.Report
function checks.file(file, report)
  local check = file:find("^assets/") and BY_KIND[file_kinds.of(file)]
  local problem = check and check(file)
  if problem then
    report(problem)
  end
end

---@param name string
---@param values table
---@param report retrace.Report
function checks.component(name, values, report)
  local problem = BY_COMPONENT[name] and BY_COMPONENT[name](values)
  if problem then
    report(problem)
  end
end

return checks
