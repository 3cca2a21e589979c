-- Curves for tweens. Each takes progress in 0..1, and gives 0 at 0 and 1 at 1.

---@type table<string, fun(t: number): number>
local easing = {}

-- A ball that falls, and bounces three times. Each arc is a parabola, on a time scale of 0 to 2.75.
local BOUNCE_LENGTH = 2.75
local BOUNCE_ARCS = {
  { ends_at = 1, middle = 0, peak = 0 },
  { ends_at = 2, middle = 1.5, peak = 0.75 },
  { ends_at = 2.5, middle = 2.25, peak = 0.9375 },
  { ends_at = math.huge, middle = 2.625, peak = 0.984375 },
}

---@param t number
---@return number
local function bounce_out(t)
  local time = t * BOUNCE_LENGTH
  for _, arc in ipairs(BOUNCE_ARCS) do
    if time < arc.ends_at then
      return (time - arc.middle) ^ 2 + arc.peak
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
    if t == 0 then
      return 0
    end
    return math.exp(7 * (t - 1)) * math.cos((1 - t) * 6.5 * math.pi)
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
    if t < 0.5 then
      return curve(2 * t) / 2
    end
    return 1 - curve(2 - 2 * t) / 2
  end
end

easing["in"] = easing.in_quad
easing.out = easing.out_quad
easing.in_out = easing.in_out_quad

function easing.linear(t)
  return t
end

return easing
