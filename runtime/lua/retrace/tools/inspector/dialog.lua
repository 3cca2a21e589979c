-- One question at a time, over everything else.
local state = require("retrace.tools.inspector.state")

---@class retrace.Answer
---@field label string
---@field action? fun(text: string): any, string? a problem keeps the dialog open, and is shown in it

---@class retrace.Question
---@field title string
---@field text? string
---@field color? any of that text
---@field typed? string what a line to type in starts with
---@field answers retrace.Answer[] the first is the usual one; Cancel is added
---@field problem? string
---@field is_seen? boolean

local dialog = {}

---@type retrace.Question?
dialog.current = nil

---@param question retrace.Question
function dialog.ask(question)
  dialog.current = question
end

---@param question retrace.Question
---@param answer retrace.Answer
local function give(question, answer)
  dialog.current = nil
  local _, problem = answer.action(question.typed or "")
  if problem then
    dialog.current, question.problem, question.is_seen = question, problem, false
  end
end

---@param ui Ui
---@param question retrace.Question
local function body(ui, question)
  local cancels, is_submitted = ui.input:take("escape"), false
  if question.text then
    ui:label(question.text, { wrap = true, color = question.color or ui.theme.dim })
  end
  if question.typed then
    local options = { hide_label = true, focus = not question.is_seen }
    local typed, _, submitted = ui:text_field("Name", question.typed, options)
    question.typed, is_submitted = typed, submitted
  end
  question.is_seen = true
  if question.problem then
    ui:label(question.problem, { wrap = true, color = ui.theme.danger })
  end
  ui:space(8)
  ui:row(#question.answers + 1, function()
    for at, answer in ipairs(question.answers) do
      if ui:button(answer.label, { primary = at == 1 }) or (at == 1 and is_submitted) then
        state.act(give, question, answer)
      end
    end
    if ui:button("Cancel") or cancels then
      dialog.current = nil
    end
  end)
end

---@param ui Ui
function dialog.show(ui)
  local question = dialog.current
  if question then
    local options =
      { x = ui.screen.width / 2, y = ui.screen.height / 2, width = 420, id = "dialog" }
    options.anchor, options.modal, options.padding = { 0.5, 0.5 }, true, 18
    ui:panel(question.title, options, function()
      body(ui, question)
    end)
  end
end

return dialog
