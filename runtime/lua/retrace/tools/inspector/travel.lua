-- Tells a drag from a click.

---How far the pointer is from where its button went down, along both axes together.
---@param ui Ui
---@return number
return function(ui)
  return math.abs(ui.input.x - ui.press.x) + math.abs(ui.input.y - ui.press.y)
end
