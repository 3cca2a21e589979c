// Makes Lua call a hook, from another thread and even if it is running compiled code.
//
// A hook never fires in compiled code. But once the line profiler has been started, every trace
// checks whether a sample is due, and leaves for the interpreter if it is. So the profiler is
// started with an interval that never ends, and an interrupt sets the hook and asks for a sample by
// hand. How it asks depends on the system, and is under platform/.
#pragma once

#include <lua.h>

// Call it once, on Lua's thread.
void interrupt_prepare(lua_State *lua, lua_Hook hook);

// Sets the hook, to run before every instruction.
void interrupt_send(void);

// For luaJIT_profile_start: by line, and about once a day.
#define INTERRUPT_PROFILER_MODE "li100000000"

static inline void interrupt_ignore_sample(void *data, lua_State *lua, int samples, int vm_state) {
  (void)data;
  (void)lua;
  (void)samples;
  (void)vm_state;
}
