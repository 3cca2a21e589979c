-- luajit precompile.lua OUTPUT ROOT PATH...
-- Compiles the runtime's Lua, which saves parsing it at every start. For each file it writes a line
-- with the path and a size, and then that many bytes of bytecode. boot.lua reads them.
local output, root = assert(io.open(arg[1], "wb")), arg[2]

for index = 3, #arg do
  local path = arg[index]
  local file = assert(io.open(root .. "/" .. path, "rb"))
  local bytecode = string.dump(assert(loadstring(file:read("*a"), "@" .. path)))
  file:close()
  assert(output:write(("%s %d\n"):format(path, #bytecode), bytecode))
end
assert(output:close())
