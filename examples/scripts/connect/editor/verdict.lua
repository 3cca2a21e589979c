-- Solves the stage being edited, a slice in each tick, and says what it found.
local colors = require("connect.colors")
local paint = require("connect.paint")
local rt = require("retrace")
local solver = require("connect.solver")
local stages = require("connect.stage")

local PATIENCE = 4 * solver.LIMIT

---@class connect.Verdict : retrace.Behaviour
---@field about connect.Stage
---@field text string
---@field color string
---@field solving boolean
---@field moves connect.Move[]
---@field shown boolean
---@field job? connect.Job
local Verdict = rt.behaviour({
  order = 1, -- after the tools, so that it never describes the stage of a tick ago
  state = {
    about = { type = "table", doc = "The stage that it describes" },
    text = "",
    color = colors.dim,
    solving = false,
    moves = { type = "table" },
    shown = { default = false, doc = "Whether the solution is drawn on the board" },
  },
})

---@return connect.Editor
function Verdict:editor()
  return self.object:get("connect/editor")
end

local function count(number, noun)
  return ("%d %s%s"):format(number, noun, number == 1 and "" or "s")
end

local function describe(stage, job)
  if not job.moves then
    local opening = job.gave_up and "The solver " or "Cannot be won: "
    return opening .. job.reason .. ".", job.gave_up and colors.gold or colors.coral
  end
  if #job.moves == 0 then
    return "Already won: the player has nothing to do.", colors.gold
  end
  local spare = 0
  for _, left in pairs(solver.apply(stage, job.moves).tray or {}) do
    spare = spare + left
  end
  for _, move in ipairs(job.moves) do
    if move.from then
      return ("Can be won by rearranging %s."):format(count(#job.moves, "piece")), colors.teal
    end
  end
  local rest = spare > 0 and (", leaving %d in the tray"):format(spare) or ""
  return ("Can be won with %s%s."):format(count(#job.moves, "piece"), rest), colors.teal
end

function Verdict:update()
  local stage = self:editor().document.stage
  local puzzle = { size = stage.size, pieces = stage.pieces, tray = stage.tray }
  if not stages.same(puzzle, self.about) then
    self.about, self.solving, self.moves, self.job = puzzle, true, {}, nil
    self.text, self.color = "Solving...", colors.dim
  end
  if self.solving and self:editor():is_editing() then
    local job = self.job or solver.start(self.about, PATIENCE)
    self.job = job
    if job:step() then
      self.solving, self.moves, self.job = false, job.moves or {}, nil
      self.text, self.color = describe(self.about, job)
    end
  end
end

function Verdict:widgets()
  self.shown = rt.ui.checkbox("Show the solution", self.shown)
  rt.ui.label(self.text, { color = self.color, wrap = true })
end

function Verdict:draw()
  local view = self:editor():view()
  for _, move in ipairs(self.shown and self:editor():is_editing() and self.moves or {}) do
    if move.cell then
      local x, y = view:centre_of(move.cell)
      paint.ghost(move, x, y, view.cell_size)
    end
  end
end

return Verdict
