#include "script/apart.h"

#include <lua.h>

static int call_apart(lua_State *lua) {
  lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
  return lua_gettop(lua);
}

void apart_register(lua_State *lua) {
  lua_getfield(lua, LUA_REGISTRYINDEX, "_LOADED");
  lua_pushcfunction(lua, call_apart);
  lua_setfield(lua, -2, "call_apart");
  lua_pop(lua, 1);
}
