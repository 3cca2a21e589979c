#include "script/layout.h"

#include <lua.h>

enum {
  ITEMS = 37,
  NODES = 8
};

static int do_nothing(lua_State *lua) {
  (void)lua;
  return 0;
}

// It is its own first item and metatable.
static const Table *push_sample(lua_State *lua) {
  lua_createtable(lua, ITEMS, NODES);
  lua_pushvalue(lua, -1);
  lua_setmetatable(lua, -2);
  lua_pushvalue(lua, -1);
  lua_rawseti(lua, -2, 1);
  lua_pushliteral(lua, "text");
  lua_rawseti(lua, -2, 2);
  lua_pushcfunction(lua, do_nothing);
  lua_rawseti(lua, -2, 3);
  lua_newuserdata(lua, 1);
  lua_rawseti(lua, -2, 4);
  lua_pushnumber(lua, 0.5);
  lua_pushboolean(lua, true);
  lua_rawset(lua, -3);
  return lua_topointer(lua, -1);
}

static bool has_sample_items(const Table *table) {
  const Value *items = table->array;
  return items[0] == nil && items[1] == value_at((uintptr_t)table, TAG_TABLE) &&
         tag_of(items[2]) == TAG_STRING && tag_of(items[3]) == TAG_FUNCTION &&
         tag_of(items[4]) == TAG_USERDATA && items[ITEMS] == nil;
}

static bool has_sample_text(const Table *table) {
  const String *string = (const void *)table_in(table->array[2]);
  return string->length == strlen("text") && strcmp(string->bytes, "text") == 0;
}

static bool has_sample_key(const Table *table) {
  size_t used = 0;
  bool has_key = false;
  for (size_t at = 0; at < NODES; at++) {
    used += table->nodes[at].value != nil;
    has_key |= table->nodes[at].value != nil && table->nodes[at].key == value_of(0.5);
  }
  return has_key && used == 1;
}

// It follows no pointer until the sizes beside it have matched.
bool layout_is_known(lua_State *lua) {
  const Table *table = push_sample(lua);
  bool is_known = sizeof(void *) == sizeof(Value) && table->array_size > ITEMS &&
                  table->array_size <= ITEMS + 2 && table->node_mask == NODES - 1 &&
                  table->metatable == (uintptr_t)table && has_sample_items(table) &&
                  has_sample_text(table) && has_sample_key(table);
  lua_pop(lua, 1);
  return is_known;
}
