-- Returns how many bytes of real memory this process holds now.
return function()
  local file = assert(io.open("/proc/self/status"))
  local kilobytes = file:read("*a"):match("VmRSS:%s*(%d+)")
  file:close()
  return kilobytes * 1024
end
