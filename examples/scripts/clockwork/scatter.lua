-- Scatters scenery the same way in every frame, with nothing to remember.

---@param index number
---@param salt number a different one for each use of the same index
---@return number share from 0 to 1
return function(index, salt)
  return math.sin(index * 127.1 + salt * 311.7) * 43758.5453 % 1
end
