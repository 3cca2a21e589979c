-- A Lua console: what was typed and what came of it, above a line to type in.
local evaluate = require("retrace.tools.editing.evaluate")
local numbers = require("retrace.base.numbers")
local state = require("retrace.tools.inspector.state")
local theme = require("retrace.features.ui.kit.theme")

local MOST_LINES, LINE_HEIGHT, LONGEST_LINE = 500, 17, 1000

local lines = { { text = "Lua, with rt in scope; `it` is the selection.", color = theme.faint } }
local typed, history, recalled = "", {}, 1
local has_news = false

local function add(text, color)
  for line in text:gmatch("[^\n]+") do
    lines[#lines + 1] = { text = line:sub(1, LONGEST_LINE), color = color }
    if #lines > MOST_LINES then
      table.remove(lines, 1)
    end
  end
  has_news = true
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
local function recall_history(ui)
  local step = 0
  if ui.input:take("up", true) then
    step = -1
  elseif ui.input:take("down", true) then
    step = 1
  end
  if step ~= 0 then
    recalled = numbers.clamp(recalled + step, 1, #history + 1)
    typed = history[recalled] or ""
  end
end

---@param ui Ui
---@param height number
return function(ui, height)
  local options = { height = height - ui.theme.row - ui.theme.gap, row_height = LINE_HEIGHT }
  options.reveal, has_news = has_news and #lines or nil, false
  ui:list("Output", #lines, options, function(index)
    local line = lines[index]
    local tooltip = #line.text > 40 and line.text or nil
    ui:label(line.text, {
      id = "line",
      mono = true,
      size = 12,
      color = line.color,
      height = LINE_HEIGHT,
      tooltip = tooltip,
    })
  end)

  if ui.edit and ui.edit.id == ui.scope .. "/Console" then
    recall_history(ui)
  end
  local text, _, submitted = ui:text_field(
    "Console",
    typed,
    { hide_label = true, mono = true, icon = "right", placeholder = "rt.count()" }
  )
  typed = text
  if submitted and text:find("%S") then
    if text ~= history[#history] then
      table.insert(history, text)
    end
    typed, recalled, ui.edit_next = "", #history + 1, ui.scope .. "/Console"
    state.act(run, text)
  end
end
