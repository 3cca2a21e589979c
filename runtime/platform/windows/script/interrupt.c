#include "script/interrupt.h"

#include <luajit.h>

// ./dev dist adds this to LuaJIT, from .dev/libraries/luajit_interrupt.c.
void luaJIT_profile_interrupt(lua_State *lua, lua_Hook hook);

static struct {
  lua_State *lua;
  lua_Hook hook;
} target;

void interrupt_prepare(lua_State *lua, lua_Hook hook) {
  target.lua = lua;
  target.hook = hook;
  luaJIT_profile_start(lua, INTERRUPT_PROFILER_MODE, interrupt_ignore_sample, NULL);
}

void interrupt_send(void) {
  luaJIT_profile_interrupt(target.lua, target.hook);
}
