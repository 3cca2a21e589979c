-- Works out what is typed in a number field: numbers, + - * / % ^, brackets and pi.

local BINDING = { ["+"] = 1, ["-"] = 1, ["*"] = 2, ["/"] = 2, ["%"] = 2, ["^"] = 4 }
local SIGN_BINDING = 3

-- stylua: ignore
local OPERATIONS = {
  ["+"] = function(a, b) return a + b end,
  ["-"] = function(a, b) return a - b end,
  ["*"] = function(a, b) return a * b end,
  ["/"] = function(a, b) return a / b end,
  ["%"] = function(a, b) return a % b end,
  ["^"] = function(a, b) return a ^ b end,
}

local expression

---@param text string
---@param at integer
---@return number? value
---@return integer after
local function operand(text, at)
  local first = text:sub(at, at)
  if first == "-" or first == "+" then
    local value, after = expression(text, at + 1, SIGN_BINDING)
    return value and (first == "-" and -value or value), after
  elseif first == "(" then
    local value, after = expression(text, at + 1, 1)
    return text:sub(after, after) == ")" and value or nil, after + 1
  end
  local word = text:match("^[%d.]+e[-+]?%d+", at) or text:match("^[%w.]*", at)
  return word == "pi" and math.pi or tonumber(word), at + #word
end

---@param text string
---@param at integer
---@param least integer it stops at an operator that binds less than this
---@return number? value
---@return integer after
function expression(text, at, least)
  local value, after = operand(text, at)
  while value and (BINDING[text:sub(after, after)] or 0) >= least do
    local operator = text:sub(after, after)
    local right
    right, after = expression(text, after + 1, math.min(BINDING[operator] + 1, SIGN_BINDING))
    value = right and OPERATIONS[operator](value, right)
  end
  return value, after
end

---@param text string
---@return number? value nil if it is no sum, or comes to no finite number
return function(text)
  if text:find("[%w.]%s+[%w.]") then
    return nil
  end
  text = text:gsub("%s", "")
  local value, after = expression(text, 1, 1)
  return value and after > #text and math.abs(value) < math.huge and value or nil
end
