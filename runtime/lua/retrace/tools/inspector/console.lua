-- A Lua console: what the game prints and warns of, and what was typed, above a line to type in.
local completion = require("retrace.tools.inspector.completion")
local effects = require("retrace.core.sim.effects")
local evaluate = require("retrace.tools.editing.evaluate")
local log = require("retrace.base.log")
local numbers = require("retrace.base.numbers")
local state = require("retrace.tools.inspector.state")
local theme = require("retrace.features.ui.kit.theme")

local console = {}

local MOST_LINES, LINE_HEIGHT, LONGEST_LINE, MOST_HINTS = 500, 17, 1000, 30

---@type {text: string, color: string, count: integer}[]
console.lines = {
  {
    text = "Lua, with rt in scope. `it` is the selection; Tab completes.",
    color = theme.faint,
    count = 1,
  },
}

---How many warnings and errors have come since it was last in sight.
console.unseen = 0

local lines = console.lines
local typed, history, recalled = "", {}, 1
local has_news = false
local hints = { typed = "", text = "" }

local function add(text, color)
  for line in text:gmatch("[^\n]+") do
    local last = lines[#lines]
    if last.text == line and last.color == color and color ~= theme.accent then
      last.count = last.count + 1
    else
      lines[#lines + 1] = { text = line:sub(1, LONGEST_LINE), color = color, count = 1 }
    end
    if #lines > MOST_LINES then
      table.remove(lines, 1)
    end
  end
  has_news = true
end

---@param message string
local function add_diagnostic(message)
  local color = message:find("^error: ") and theme.danger
    or message:find("^warning: ") and theme.changed
  console.unseen = console.unseen + (color and 1 or 0)
  add(message, color or theme.dim)
end

---From now on, `print` and the runtime's own messages are shown here as well.
function console.listen()
  log.listener = add_diagnostic
  local plain_print = rawget(_G, "print")
  rawset(_G, "print", function(...)
    local words = { ... }
    for at = 1, select("#", ...) do
      words[at] = tostring(words[at])
    end
    local text = table.concat(words, "\t")
    plain_print(text)
    if not effects.is_retracing then -- the past has said it already
      add((text:gsub("\t", "  ")), theme.text)
    end
  end)
end

local function run(code)
  add("› " .. code, theme.dim)
  evaluate.scope.it = state.selected()
  local result = evaluate.run(code)
  for _, text in ipairs(result.printed) do
    add(text, theme.text)
  end
  if result.json ~= "null" or not result.printed[1] then
    add(result.problem or result.json, result.problem and theme.danger or theme.accent)
  end
end

---@param ui Ui
local function take_keys(ui)
  local step = ui.input:take("up", true) and -1 or ui.input:take("down", true) and 1
  evaluate.scope.it = state.selected()
  if step then
    recalled = numbers.clamp(recalled + step, 1, #history + 1)
    typed = history[recalled] or ""
  elseif ui.input:take("tab") then
    typed = select(2, completion.complete(typed, evaluate.scope))
  end
  if hints.typed ~= typed then
    local names = typed:find("[%w_.:\"']$") and completion.complete(typed, evaluate.scope) or {}
    hints = { typed = typed, text = table.concat(names, "  ", 1, math.min(#names, MOST_HINTS)) }
  end
end

---@param ui Ui
---@param height number
local function output(ui, height)
  local options = { height = height, row_height = LINE_HEIGHT }
  options.reveal, has_news = has_news and #lines or nil, false
  ui:list("Output", #lines, options, function(index)
    local line = lines[index]
    local text = line.count > 1 and ("%s  ×%d"):format(line.text, line.count) or line.text
    ui:label(text, {
      id = "line",
      mono = true,
      size = 12,
      color = line.color,
      height = LINE_HEIGHT,
      tooltip = #text > 40 and text or nil,
    })
  end)
end

---@param ui Ui
---@param height number
function console.panel(ui, height)
  local is_typing = ui.edit and ui.edit.id == ui.scope .. "/Console"
  console.unseen = 0
  if is_typing then
    take_keys(ui)
  end
  output(ui, height - ui.theme.row - ui.theme.gap)
  if is_typing and hints.text ~= "" then
    local box = ui:peek({ height = 20 })
    box.y = box.y - 22
    ui:paint_box(box, { fill = ui.theme.popup })
    ui:paint_text(hints.text, ui.inset(box, 8), { mono = true, size = 12, color = ui.theme.accent })
  end
  local options = { hide_label = true, mono = true, icon = "right", placeholder = "rt.count()" }
  local text, _, submitted = ui:text_field("Console", typed, options)
  typed, ui.items[#ui.items].keeps_tab = text, true
  if submitted and text:find("%S") then
    if text ~= history[#history] then
      table.insert(history, text)
    end
    typed, recalled, ui.edit_next = "", #history + 1, ui.scope .. "/Console"
    state.act(run, text)
  end
end

return console
