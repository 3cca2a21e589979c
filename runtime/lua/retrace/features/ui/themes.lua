-- A game's themes: files in assets/themes, and tables from scripts. Each is checked and laid over
-- its base, to give the `UiTheme` that widgets read.
local assets = require("retrace.project.assets")
local color = require("retrace.base.color")
local defaults = require("retrace.features.ui.kit.theme")
local fonts = require("retrace.features.display.fonts")
local json = require("retrace.base.json")
local log = require("retrace.base.log")
local nine_slice = require("retrace.features.ui.kit.nine_slice")
local plain = require("retrace.core.schema.plain")
local project = require("retrace.project.project")
local schema = require("retrace.core.schema")
local tables = require("retrace.base.tables")
local wording = require("retrace.base.wording")

local themes = {}

local DEEPEST_BASE = 8
local WHITE, HOVER_WHITENESS = color.new(1, 1, 1, 1), 0.3

---What `scale` multiplies.
local SIZES = tables.set_of_words(
  "text_size title_size icon_size row gap padding radius panel_radius number_width"
)

local declarations = {
  base = { type = "string", doc = "The theme that this one changes" },
  scale = { type = "number", min = 0.1, max = 16 },
  line_height = { type = "number", min = 0.1, max = 10 },
  font = { type = "string" },
  bold_font = { type = "string" },
  mono_font = { type = "string" },
  crisp = { type = "boolean" },
  text_outline = { type = "color" },
  text_shadow = { type = "color" },
  pictures = { type = "table" },
}
for name, value in next, defaults do
  if type(value) == "string" and value:find("^#") then
    declarations[name] = { type = "color" }
  end
end
for name in next, SIZES do
  local least = (name == "row" or name:find("_size$")) and 1 or 0
  declarations[name] = { type = "number", min = least, max = 256 }
end
for _, declaration in next, declarations do
  declaration.optional = true
end
local SCHEMA = schema.new(declarations)

---@param name string
---@return string
local function file_of(name)
  return ("assets/themes/%s.json"):format(name)
end

---@param name string
---@return string? problem
function themes.name_problem(name)
  if name == "default" or project.find(file_of(name)) then
    return nil
  end
  return wording.unknown("theme", name, project.names("assets/themes", ".json"))
end

---@param raw any
---@return table? checked
---@return string? problem
---@return string? key
local function check(raw)
  local checked, problem, key = schema.check(SCHEMA, raw)
  if not checked then
    return nil, declarations[key] and ("%s: %s"):format(key, problem) or problem, key
  end
  local values = schema.fill(SCHEMA, checked)
  problem = values.base and themes.name_problem(values.base)
  if problem then
    return nil, "base: " .. problem, "base"
  end
  problem = nine_slice.problem(values.pictures or {})
  if problem then
    return nil, "pictures: " .. problem, "pictures"
  end
  return values
end

---@param bytes string
---@return table? values
---@return string? problem which begins with its place
function themes.parse(bytes)
  local raw, problem, line, column = json.decode(bytes)
  if not problem then
    local values, refusal, key = check(raw)
    if values then
      return values
    end
    problem, line, column = refusal, json.locate(bytes, { key })
  end
  return nil, ("%d:%d: %s"):format(line or 1, column or 1, problem)
end

---What has been resolved since a theme's file last changed, by name or by the script's table.
---@type table<any, {given: any, theme: UiTheme}>
local resolved = setmetatable({}, { __mode = "k" })
local from_files = {}

---@param asset {values: table}
---@param bytes string
---@return string? problem
local function load(asset, bytes)
  local values, problem = themes.parse(bytes)
  asset.values = values or asset.values
  tables.refill(resolved, {})
  return problem
end

---@param name string
---@return table
local function values_of(name)
  if name == "default" then
    return {}
  end
  from_files[name] = from_files[name] or { file = file_of(name), load = load, values = {} }
  return assets.use(from_files[name]).values
end

---@param values table
---@param depth integer
---@return table merged
local function over_base(values, depth)
  local has_base = values.base and depth < DEEPEST_BASE
  if values.base and not has_base then
    local message = "%s is left out as a base, since themes may be only %d deep; see that none is "
      .. "based on itself"
    log.warn(message:format(file_of(values.base), DEEPEST_BASE))
  end
  local merged = has_base and over_base(values_of(values.base), depth + 1) or {}
  local pictures = tables.copy(merged.pictures or {}, values.pictures)
  if values.font then
    merged.bold_font = values.font
  end
  if values.accent then
    merged.accent_hover = color.mix(values.accent, WHITE, HOVER_WHITENESS)
  end
  merged = tables.copy(merged, values)
  merged.pictures = pictures
  return merged
end

---@param values table
---@return UiTheme
local function resolve(values)
  local theme = tables.copy(defaults, over_base(values, 0))
  for name in next, SIZES do
    theme[name] = theme[name] and math.ceil(theme[name] * theme.scale)
  end
  theme.detail = theme.row / defaults.row
  return theme
end

---@param given any a theme's name, or a table of its values
---@return string? problem
function themes.problem(given)
  local known = resolved[given]
  if known and plain.equal(known.given, given) then
    return nil
  elseif type(given) == "string" then
    return themes.name_problem(given)
  elseif type(given) ~= "table" then
    return wording.expected("a theme's name, or a table", given)
  end
  return plain.problem(given) or select(2, check(given))
end

---@param given string|table
---@return UiTheme
function themes.get(given)
  local known = resolved[given]
  if not (known and plain.equal(known.given, given)) then
    local values = type(given) == "string" and values_of(given) or check(given) or {}
    known = { given = plain.copy(given), theme = resolve(values) }
    resolved[given] = known
  end
  return known.theme
end

---Has each theme look at its file again.
function themes.begin_game()
  tables.refill(resolved, {})
end

---For `retrace check`.
---@param file string
---@param report retrace.Report
function themes.check_file(file, report)
  local bytes = file:find("^assets/themes/.*%.json$") and assets.read(file)
  if not bytes then
    return
  end
  local values, problem = themes.parse(bytes)
  values = values or {}
  for _, key in ipairs({ "font", "bold_font", "mono_font" }) do
    problem = problem or values[key] and fonts.problem(values[key])
  end
  for _, picture in pairs(values.pictures or {}) do
    problem = problem or select(2, project.find_asset(picture.image))
  end
  report(problem and assets.explain(file, problem))
end

return themes
