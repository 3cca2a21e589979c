#include "script/json_read.h"

#include <lauxlib.h>
#include <lua.h>

#include "formats/json.h"

// Where the arguments lie on Lua's stack.
enum {
  BYTES = 1,
  NULL_VALUE,
  KINDS,
  LEFT_OUT,
};

enum {
  STACK_PER_LEVEL = 2,
  STACK_FOR_A_MARK = 3,
};

static void push_value(lua_State *lua, const JsonValue *value);

// An empty table cannot show by its keys which kind it is.
static void push_empty(lua_State *lua, const char *kind) {
  lua_newtable(lua);
  lua_pushvalue(lua, -1);
  lua_pushstring(lua, kind);
  lua_rawset(lua, KINDS);
}

static void push_array(lua_State *lua, const JsonValue *array) {
  lua_createtable(lua, (int)array->size, 0);
  int index = 1;
  for (const JsonValue *item = json_first(array); item; item = json_next(array, item)) {
    push_value(lua, item);
    lua_rawseti(lua, -2, index++);
  }
}

static void push_object(lua_State *lua, const JsonValue *object) {
  lua_createtable(lua, 0, (int)object->size);
  for (const JsonValue *item = json_first(object); item; item = json_next(object, item)) {
    lua_pushlstring(lua, item->key, item->key_size);
    push_value(lua, item);
    lua_rawset(lua, -3);
  }
}

static void push_value(lua_State *lua, const JsonValue *value) {
  if (value->type == JSON_NUMBER) {
    lua_pushnumber(lua, value->number);
  } else if (value->type == JSON_STRING) {
    lua_pushlstring(lua, value->string, value->size);
  } else if (value->type == JSON_NULL) {
    lua_pushvalue(lua, NULL_VALUE);
  } else if (value->type == JSON_TRUE || value->type == JSON_FALSE) {
    lua_pushboolean(lua, value->type == JSON_TRUE);
  } else if (value->size == 0) {
    push_empty(lua, value->type == JSON_ARRAY ? "array" : "empty object");
  } else if (value->type == JSON_ARRAY) {
    push_array(lua, value);
  } else {
    push_object(lua, value);
  }
}

static int free_boxed(lua_State *lua) {
  JsonDocument **box = (JsonDocument **)lua_touserdata(lua, 1);
  json_free(*box);
  return 0;
}

// A userdata to hold the document, so that it is freed if Lua runs out of memory.
static JsonDocument **push_box(lua_State *lua) {
  JsonDocument **box = (JsonDocument **)lua_newuserdata(lua, sizeof(JsonDocument *));
  *box = NULL;
  if (luaL_newmetatable(lua, "json_document")) {
    lua_pushcfunction(lua, free_boxed);
    lua_setfield(lua, -2, "__gc");
  }
  lua_setmetatable(lua, -2);
  return box;
}

static int push_failure(lua_State *lua, const Error *error, TextPlace place) {
  lua_pushnil(lua);
  lua_pushstring(lua, error->message);
  lua_pushinteger(lua, place.line);
  lua_pushinteger(lua, place.column);
  return 4;
}

static int read_json(lua_State *lua) {
  size_t size;
  const char *bytes = luaL_checklstring(lua, BYTES, &size);
  lua_settop(lua, LEFT_OUT);
  luaL_checkstack(lua, (JSON_DEPTH_LIMIT + 1) * STACK_PER_LEVEL + STACK_FOR_A_MARK, "JSON");
  JsonDocument **box = push_box(lua);
  TextPlace place;
  Error error;
  *box = json_parse(bytes, size, &place, &error);
  if (!*box) {
    return push_failure(lua, &error, place);
  }
  const JsonValue *root = (*box)->root;
  push_value(lua, root);
  const char *left_out = lua_tostring(lua, LEFT_OUT);
  if (left_out) {
    char digits[JSON_DIGEST_DIGITS];
    json_digest_spell(json_digest(root, json_get(root, left_out)), digits);
    lua_pushlstring(lua, digits, sizeof digits);
  }
  json_free(*box);
  *box = NULL;
  return left_out ? 2 : 1;
}

void json_read_register(lua_State *lua) {
  lua_getfield(lua, LUA_REGISTRYINDEX, "_LOADED");
  lua_pushcfunction(lua, read_json);
  lua_setfield(lua, -2, "json_read");
  lua_pop(lua, 1);
}
