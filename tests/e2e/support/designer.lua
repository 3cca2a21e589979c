-- Works the inspector or the editor in a real window, by mouse and keyboard. It only asks the game
-- where things are on the screen, and what they have become.
local json = require("retrace").json

local Designer = {}
Designer.__index = Designer

local INSPECTOR = "local inspector = require('retrace.tools.inspector') "

function Designer.new(project, screen, game)
  screen:focus(game)
  local designer = setmetatable({ project = project, screen = screen, game = game }, Designer)
  designer:wait_until("true")
  return designer
end

function Designer:eval(code)
  return json.decode(self.project:output({ "eval", code }))
end

-- Waits until a Lua expression is true in the game.
function Designer:wait_until(code)
  self.game:wait_until(code, function()
    return self.project:run({ "eval", code }).stdout:find("^true")
  end)
end

-- Each answer takes a frame, so by the second the game has taken and shown all the input so far.
function Designer:settle()
  self:eval("0")
  self:eval("0")
end

-- The pixel for a widget's label, or for a point of the world.
function Designer:locate(target)
  self:settle()
  local code = "local at = inspector.viewport.to_screen(rt.vec(%s, %s)) return at.x, at.y"
  code = code:format(target[1], target[2])
  if type(target) == "string" then
    code = "local b = inspector.ui:find(%q) return b.x + b.width / 2, b.y + b.height / 2"
    code = code:format(target)
  end
  local text = self.game:wait_until(json.encode(target) .. " appears", function()
    return self.project:run({ "eval", INSPECTOR .. code }).stdout:match("^%[.*%]")
  end)
  local x, y = unpack(json.decode(text))
  return math.floor(x + 0.5), math.floor(y + 0.5)
end

function Designer:click(target, button)
  local x, y = self:locate(target)
  self.screen:click(x, y, button)
end

-- Drags from one target to another, or by `{ by = { x, y } }` in the world.
function Designer:drag(from, to)
  local x, y = self:locate(from)
  local to_x, to_y = self:locate(type(to) == "table" and to.by or to)
  if type(to) == "table" and to.by then
    local zero_x, zero_y = self:locate({ 0, 0 })
    to_x, to_y = x + to_x - zero_x, y + to_y - zero_y
  end
  self.screen:xdotool("mousemove", x, y, "mousedown", 1, "mousemove", to_x, to_y)
  self:settle()
  self.screen:xdotool("mouseup", 1)
end

function Designer:key(name)
  self.screen:key(name)
  self:settle()
end

-- Replaces the text that is being typed, and presses Enter.
function Designer:enter(text)
  self:wait_until(INSPECTOR .. "return inspector.ui.edit ~= nil")
  self.screen:key("ctrl+a")
  self.screen:type(text)
  self:key("Return")
end

function Designer:type_in(label, text)
  self:click(label)
  self:enter(text)
end

return Designer
