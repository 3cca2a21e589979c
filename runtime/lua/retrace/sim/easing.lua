-- Curves for tweens. Each takes progress in 0..1, and gives 0 at 0 and 1 at 1.

---@type table<string, fun(t: number): number>
local easing = {}

---@param t number
---@return number
local function bounce_out(t)
  local arcs =
    { { 1, 0, 0 }, { 2, 1.5, 0.75 }, { 2.5, 2.25, 0.9375 }, { math.huge, 2.625, 0.984375 } }
  for _, arc in ipairs(arcs) do
    local ends_at, middle, peak = unpack(arc)
    if t * 2.75 < ends_at then
      return (t * 2.75 - middle) ^ 2 + peak
    end
  end
  return 1
end

-- The form of each curve that starts slowly. The others follow from it.
local curves = {
  quad = function(t)
    return t * t
  end,
  cubic = function(t)
    return t * t * t
  end,
  sine = function(t)
    return 1 - math.cos(t * math.pi / 2)
  end,
  back = function(t)
    return t * t * (2.70158 * t - 1.70158)
  end,
  elastic = function(t)
    return t == 0 and 0 or math.exp(7 * (t - 1)) * math.cos((1 - t) * 6.5 * math.pi)
  end,
  bounce = function(t)
    return 1 - bounce_out(1 - t)
  end,
}

for name, curve in next, curves do
  easing["in_" .. name] = curve
  easing["out_" .. name] = function(t)
    return 1 - curve(1 - t)
  end
  easing["in_out_" .. name] = function(t)
    return t < 0.5 and curve(2 * t) / 2 or 1 - curve(2 - 2 * t) / 2
  end
end

easing["in"], easing.out, easing.in_out = easing.in_quad, easing.out_quad, easing.in_out_quad

function easing.linear(t)
  return t
end

return easing
