// The Lua module "json_read", a function that reads JSON into Lua values.
// base/json/init.lua is its one user, and describes its arguments.
#pragma once

struct lua_State;

void json_read_register(struct lua_State *lua);
