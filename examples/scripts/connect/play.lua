-- Plays one stage: the tray, dragging and turning, undo and hints. It does nothing until `begin`,
-- and sends `on_won` to its own object.
local beam = require("connect.beam")
local colors = require("connect.colors")
local draw_play = require("connect.play_view")
local hands = require("connect.hand")
local kinds = require("connect.kinds")
local layout = require("connect.layout")
local rt = require("retrace")
local solver = require("connect.solver")
local stages = require("connect.stage")

local MAX_UNDO = 200

---@class connect.Play : retrace.Behaviour
---@field board retrace.Object
---@field android retrace.Object
---@field playing boolean
---@field opening connect.Stage
---@field stage connect.Stage
---@field slots string[]
---@field history connect.Stage[]
---@field hand connect.Hand
---@field won boolean
---@field thinking boolean
---@field hint table a connect.Move, or empty
---@field remark string
---@field job? connect.Job
local Play = rt.behaviour({
  properties = {
    board = { type = "object", doc = "Has the behaviour connect/board" },
    android = { type = "object", doc = "Has the behaviour connect/android" },
  },
  state = {
    playing = false,
    opening = { type = "table", doc = "The stage as it began" },
    stage = { type = "table", doc = "The stage as it is now" },
    slots = { type = "table", doc = "The kinds that the tray has a place for" },
    history = { type = "table", doc = "The stage before each move" },
    hand = { type = "table" },
    won = false,
    thinking = { default = false, doc = "Whether a hint is being worked out" },
    hint = { type = "table", doc = "The move to show" },
    remark = { default = "", doc = "Shown in place of the stage's note" },
  },
})

---@return connect.BoardView
function Play:view()
  return self.board:get("connect/board")
end

function Play:set_stage(stage)
  self.stage, self.hand, self.hint = stage, {}, {}
  self.thinking, self.job = false, nil
  self:view():show(stage)
  local light = beam.trace(stage)
  local nearly = light.goals_lit == light.goals and light.fuses_lit > 0
  self.remark = nearly and "Nearly! But a fuse is lit. Keep the beam off it." or ""
  if light.won and not self.won then
    self.won, self.remark = true, "The android is awake."
    self.android:send("wake")
    self.object:send("on_won")
  end
end

local function slots_for(stage)
  local loose, slots = {}, {}
  for _, piece in ipairs(stage.pieces) do
    loose[piece.type] = loose[piece.type] or stages.is_loose(piece)
  end
  for _, name in ipairs(kinds.names()) do
    if loose[name] or stages.in_tray(stage, name) > 0 then
      table.insert(slots, name)
    end
  end
  return slots
end

---@param stage connect.Stage
function Play:begin(stage)
  self.playing, self.won, self.history = true, false, {}
  self.opening, self.slots = stages.copy(stage), slots_for(stage)
  self.android:send("sleep")
  self:set_stage(stages.copy(stage))
end

function Play:finish()
  self.playing = false
end

function Play:commit(stage, sound)
  if stages.same(stage, self.stage) then
    self.hand = {}
    return
  end
  table.insert(self.history, self.stage)
  if #self.history > MAX_UNDO then
    table.remove(self.history, 1)
  end
  rt.audio.play("sounds/" .. sound .. ".wav")
  self:set_stage(stage)
end

function Play:undo()
  rt.audio.play("sounds/click.wav", { pitch = 0.8 })
  self:set_stage(table.remove(self.history))
end

function Play:restart()
  if self.won then
    self:begin(self.opening)
  else
    self:commit(stages.copy(self.opening), "rewind")
  end
end

-- With no cell, the piece goes to the tray.
function Play:put_down(cell, sound)
  local hand = self.hand
  local stage = hands.placed(hand, self.stage, cell)
  local change = (hand.from and 1 or 0) - (cell and 1 or 0)
  if change ~= 0 then
    stages.add_to_tray(stage, hand.piece.type, change)
  end
  self:commit(stage, sound)
end

function Play:pick_up(pointer, cell)
  local name = self.slots[layout.slot_at(pointer, #self.slots)]
  local piece = cell and stages.piece_at(self.stage, cell[1], cell[2])
  if name and stages.in_tray(self.stage, name) > 0 then
    self.hand = hands.take(stages.new_piece(name, 0, 0), nil, pointer)
    self.hand.piece.locked = false
    rt.audio.play("sounds/click.wav")
  elseif piece and piece.locked == false then
    self.hand = hands.take(piece, cell, pointer)
  elseif piece then
    local kind = kinds.get(piece.type)
    self.remark = ("%s, locked in place. %s"):format(kind.title, kind.doc)
    rt.audio.play("sounds/land.wav", { volume = 0.5 })
  end
end

-- A click on the tray leaves the piece in hand, so that it can be placed without dragging.
function Play:let_go(cell)
  local hand = self.hand
  if hand.from and not hand.dragged then
    stages.turn(hand.piece, 1)
    self:put_down(hand.from, "turn")
  elseif cell and not hands.fits(hand, self.stage, cell) then
    self:put_down(hand.from, "place")
  elseif hand.dragged then
    self:put_down(cell, cell and "place" or "pickup")
  end
end

function Play:carry(pointer, cell)
  local hand = self.hand
  if not hand.from or stages.is_loose(hand.piece) then
    hands.follow(hand, pointer)
  end
  if rt.input.pressed("mouse_right") and stages.turn(hand.piece, 1) then
    rt.audio.play("sounds/turn.wav")
  end
  if rt.input.released("mouse_left") or hand.from and not rt.input.down("mouse_left") then
    self:let_go(hand.dragged and cell or hand.from)
  end
end

function Play:take_back(pointer, cell)
  local piece = cell and stages.piece_at(self.stage, cell[1], cell[2])
  if piece and stages.is_loose(piece) then
    self.hand = hands.take(piece, cell, pointer)
    self:put_down(nil, "pickup")
  end
end

-- The first move that can be made now, or else taking away the piece that is in its way.
local function next_move(stage, moves)
  for _, move in ipairs(moves) do
    if not move.cell or hands.fits({ from = move.from }, stage, move.cell) then
      return move
    end
  end
  return moves[1] and { from = moves[1].cell } or {}
end

local function describe(move)
  if not move.cell then
    return "Take the marked piece off the board."
  end
  local what = kinds.get(move.type).title:lower()
  if stages.same(move.cell, move.from) then
    return ("Turn the marked %s."):format(what)
  end
  return (move.from and "Move the marked %s to the glowing cell." or "Try a %s here."):format(what)
end

function Play:think()
  local job = self.job or solver.start(self.stage)
  self.job = job
  if job:step() then
    self.thinking, self.job = false, nil
    self.hint = job.moves and next_move(self.stage, job.moves) or {}
    self.remark = job.moves and describe(self.hint) or ("No hint: %s."):format(job.reason)
  end
end

function Play:update()
  if not self.playing or self.won then
    return
  end
  local pointer = rt.input.pointer()
  local cell = self:view():cell_at(pointer)
  if not self.hand.piece and rt.input.pressed("mouse_left") then
    self:pick_up(pointer, cell)
  elseif not self.hand.piece and rt.input.pressed("mouse_right") then
    self:take_back(pointer, cell)
  end
  if self.hand.piece then
    self:carry(pointer, cell)
  end
  local hand = self.hand
  self:view():show(hand.dragged and hands.placed(hand, self.stage, cell) or self.stage)
  if self:view().won and not hand.piece and not self.won then
    self:set_stage(self.stage) -- a reloaded piece has won it
  end
  if self.thinking then
    self:think()
  end
end

---The note and the buttons, for the panel beside the board.
function Play:widgets()
  local text = self.remark ~= "" and self.remark
  local color = self.won and colors.teal or text and colors.gold or colors.dim
  rt.ui.scroll("Note", { height = 134 }, function()
    rt.ui.label(text or self.stage.note or "", { wrap = true, color = color })
    if self.stage.author then
      rt.ui.label("By " .. self.stage.author, { wrap = true, color = colors.dim })
    end
  end)
  rt.ui.row(3, function()
    local fresh = self.won or #self.history == 0
    if rt.ui.button("Undo", { disabled = fresh, shortcut = { "z", "ctrl+z" } }) then
      self:undo()
    end
    if rt.ui.button("Restart", { shortcut = "r" }) then
      self:restart()
    end
    if rt.ui.button("Hint", { disabled = self.won or self.thinking, shortcut = "h" }) then
      self.thinking, self.remark = true, "Thinking..."
    end
  end)
end

function Play:draw()
  if self.playing then
    draw_play(self)
  end
end

return Play
