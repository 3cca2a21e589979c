// The Lua module "json_write", a function that writes a Lua value as JSON.
// base/json/encode.lua is its one user, and describes its arguments.
#pragma once

struct lua_State;

void json_write_register(struct lua_State *lua);
