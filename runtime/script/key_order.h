// The Lua module "key_order", which puts a table's keys in the order that `pairs` promises.
// base/keys.lua is its one user, and describes its functions.
#pragma once

struct lua_State;

void key_order_register(struct lua_State *lua);
