// The Lua module "call_apart": a function that calls its first argument with the rest, and returns
// what that does. base/apart.lua says what it is for.
#pragma once

struct lua_State;

void apart_register(struct lua_State *lua);
