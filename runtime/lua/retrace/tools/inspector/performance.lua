-- A graph of frame times, and what each behaviour and subsystem costs.
local draw = require("retrace.features.display.draw_api")
local hooks = require("retrace.base.hooks")
local session = require("retrace.core.session")
local state = require("retrace.tools.inspector.state")
local theme = require("retrace.features.ui.kit.theme")
local timings = require("retrace.base.timings")

local performance = {}

local FRAMES, SMOOTHING, GRAPH_HEIGHT, LINE_HEIGHT = 120, 0.05, 52, 17
local BUDGET, SORT_SECONDS = 1 / 60, 0.5
local COLORS = { scripts = theme.changed, engine = theme.accent, drawing = theme.timeless }
local STACK = { "scripts", "engine", "drawing" }

---@type table<string, number>[] seconds, oldest first
local frames = {}
---@type {name: string, kind: string, seconds: number}[]
local costs = {}
local by_key, totals_seen = {}, {}
local frame_began, drawing_began, drawing_seconds, sorted_at = 0, 0, 0, 0
local average_frame = BUDGET

local function note_cost(kind, name, seconds)
  local cost = by_key[kind .. name]
  if not cost then
    cost = { name = name, kind = kind, seconds = seconds }
    by_key[kind .. name], costs[#costs + 1] = cost, cost
  end
  -- The figures hold still in a pause, to be read.
  if not session.is_held then
    cost.seconds = cost.seconds + (seconds - cost.seconds) * SMOOTHING
  end
end

-- The totals are only read, since --profile may be adding them up too.
local function take(kind, totals)
  local sum = 0
  for name, total in next, totals do
    if totals ~= timings.subsystems or name ~= "drawing" then
      local seconds = total - (totals_seen[kind .. name] or total)
      totals_seen[kind .. name], sum = total, sum + seconds
      if seconds > 0 or by_key[kind .. name] then
        note_cost(kind, name, seconds)
      end
    end
  end
  return sum
end

local function sample(now)
  local frame = { whole = now - frame_began, drawing = drawing_seconds }
  frame.scripts, frame.engine =
    take("scripts", timings.behaviours), take("engine", timings.subsystems)
  note_cost("drawing", "drawing", drawing_seconds)
  average_frame = average_frame + (frame.whole - average_frame) * SMOOTHING
  frames[#frames + 1] = frame
  if #frames > FRAMES then
    table.remove(frames, 1)
  end
  if now - sorted_at > SORT_SECONDS then
    sorted_at = now
    table.sort(costs, function(a, b)
      return a.seconds > b.seconds or (a.seconds == b.seconds and a.name < b.name)
    end)
  end
end

---The profiler's own figure for drawing includes the wait for the screen.
function performance.begin_drawing()
  drawing_began = state.is_open and timings.now() or 0
end

function performance.begin_frame()
  timings.enabled = state.is_open or session.options.profile ~= nil
  if state.is_open and frame_began > 0 then
    sample(timings.now())
  end
  frame_began = state.is_open and timings.now() or 0
end

hooks.on("scene_starting", function()
  if not session.is_held then
    costs, by_key = {}, {}
  end
end)

function performance.end_drawing()
  drawing_seconds = drawing_began > 0 and timings.now() - drawing_began or 0
end

---@param box UiBox
local function paint_graph(box)
  local width, bottom = box.width / FRAMES, box.y + box.height
  local per_second = box.height / math.max(2 * BUDGET, 1.5 * average_frame)
  draw.rect(box.x, box.y, box.width, box.height, { color = theme.well, radius = 4 })
  draw.clip(box.x, box.y, box.width, box.height)
  for at, frame in ipairs(frames) do
    local x, y = box.x + (FRAMES - #frames + at - 1) * width, bottom
    draw.rect(x, bottom - frame.whole * per_second, width, frame.whole * per_second, theme.button)
    for _, kind in ipairs(STACK) do
      y = y - frame[kind] * per_second
      draw.rect(x, y, width, frame[kind] * per_second, COLORS[kind])
    end
  end
  local line = bottom - BUDGET * per_second
  draw.line(box.x, line, box.x + box.width, line, { color = theme.dim, dash = 3, opacity = 0.6 })
end

---@param ui Ui
local function cost_row(ui, cost, most)
  local box = ui:place({}, LINE_HEIGHT)
  local share = most > 0 and math.min(1, cost.seconds / most) or 0
  ui:paint_box(
    ui.inset(box, 0, box.width * (1 - share), 1),
    { fill = draw.color(COLORS[cost.kind], 0.16), radius = 3 }
  )
  ui:paint_text(cost.name, ui.inset(box, 4, 70), { size = 12, color = COLORS[cost.kind] })
  ui:paint_text(
    ("%.3f ms"):format(cost.seconds * 1000),
    ui.inset(box, 4),
    { size = 12, mono = true, align = "right", color = theme.dim }
  )
end

---@param ui Ui
---@param height number
function performance.panel(ui, height)
  local tooltip = "Each frame's time: behaviours in brass, the engine in teal, drawing in violet, "
    .. "and the rest in grey. The dashed line is 60 a second."
  local text = ("%.1f ms a frame, %.0f a second"):format(average_frame * 1000, 1 / average_frame)
  ui:label(text, { size = 12, color = theme.dim, height = LINE_HEIGHT })
  local graph = ui:region("Frames", ui:place({}, GRAPH_HEIGHT), { tooltip = tooltip })
  ui:paint_custom(graph, paint_graph)
  local options =
    { height = height - GRAPH_HEIGHT - LINE_HEIGHT - 2 * ui.theme.gap, row_height = LINE_HEIGHT }
  ui:list("Costs", #costs, options, function(index)
    cost_row(ui, costs[index], costs[1].seconds)
  end)
end

return performance
