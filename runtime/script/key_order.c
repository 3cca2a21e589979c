// Lists a table's keys for script/key_sort.h, and makes a list of them in its order.
#include "script/key_order.h"

#include <lauxlib.h>

#include "base/memory.h"
#include "script/heap.h"
#include "script/key_sort.h"
#include "script/layout.h"
#include "script/slabs.h"
#include "script/table_keys.h"

// Where sort_keys keeps things on the Lua stack.
enum {
  SOURCE = 1,
  SPAWN_NUMBER_OF,
  FINISH,
  UNSORTED,
};

// How to know an object, and where its spawn number is. No cdata is of type 0.
static struct {
  uint16_t type;
  size_t number_offset;
} objects;

static bool is_numbered(int type) {
  return type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TTHREAD;
}

static SortKey ranked(KeyKind kind, uint64_t rank) {
  return (SortKey){.rank = rank, .kind = kind};
}

// Cdata and userdata are known by an address inside their block, which only a slab can trace back.
static SortKey key_for_data(lua_State *lua) {
  const void *inside = lua_islightuserdata(lua, -1) ? NULL : lua_topointer(lua, -1);
  SortKey key = ranked(KEY_OTHER, slabs_own(inside) ? *slabs_stamp(inside) : 0);
  lua_pushvalue(lua, SPAWN_NUMBER_OF);
  lua_pushvalue(lua, -2);
  lua_call(lua, 1, 1);
  if (lua_isnumber(lua, -1)) {
    key = ranked(KEY_OBJECT, key_sort_rank(lua_tonumber(lua, -1)));
  }
  lua_pop(lua, 1);
  return key;
}

static SortKey key_on_top(lua_State *lua) {
  int type = lua_type(lua, -1);
  if (type == LUA_TNUMBER) {
    return ranked(KEY_NUMBER, key_sort_rank(lua_tonumber(lua, -1)));
  }
  if (type == LUA_TSTRING) {
    size_t length;
    const char *text = lua_tolstring(lua, -1, &length);
    return (SortKey){.text = text, .length = (uint32_t)length, .kind = KEY_TEXT};
  }
  if (type == LUA_TBOOLEAN) {
    return ranked(KEY_BOOLEAN, (uint64_t)lua_toboolean(lua, -1));
  }
  if (is_numbered(type)) {
    return ranked(KEY_OTHER, heap_creation_number(lua_topointer(lua, -1)));
  }
  return key_for_data(lua);
}

static size_t push_unsorted(lua_State *lua) {
  int count = 0;
  lua_newtable(lua);
  lua_pushnil(lua);
  while (lua_next(lua, SOURCE)) {
    lua_pop(lua, 1);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, UNSORTED, ++count);
  }
  return (size_t)count;
}

// Pushes the list of keys, whatever they are.
static void push_sorted(lua_State *lua) {
  size_t count = push_unsorted(lua);
  SortKey *keys = lua_newuserdata(lua, count * (sizeof(SortKey) + 2 * sizeof(SortPlace)));
  SortPlace *places = (SortPlace *)(void *)(keys + count);
  for (size_t at = 0; at < count; at++) {
    lua_rawgeti(lua, UNSORTED, (int)at + 1);
    keys[at] = key_on_top(lua);
    lua_pop(lua, 1);
  }
  key_sort(keys, count, places);
  lua_createtable(lua, (int)count, 0);
  for (size_t at = 0; at < count; at++) {
    lua_rawgeti(lua, UNSORTED, (int)places[at].index + 1);
    lua_rawseti(lua, -2, (int)at + 1);
  }
}

// Returns false for the kinds that few tables have as keys.
static bool read_key(Value value, SortKey *key) {
  const void *block = table_in(value);
  const String *string = block;
  const Data *data = block;
  if (value < first_tagged) {
    *key = ranked(KEY_NUMBER, key_sort_rank(number_of(value)));
  } else if (tag_of(value) == TAG_STRING) {
    *key = (SortKey){.text = string->bytes, .length = string->length, .kind = KEY_TEXT};
  } else if (tag_of(value) == TAG_TABLE || tag_of(value) == TAG_FUNCTION) {
    *key = ranked(KEY_OTHER, heap_creation_number(block));
  } else if (tag_of(value) == TAG_CDATA && data->type == objects.type) {
    double number;
    memcpy(&number, data->contents + objects.number_offset, sizeof number);
    *key = ranked(KEY_OBJECT, key_sort_rank(number));
  } else {
    return false;
  }
  return true;
}

// Fills a list that has just been made. The collector has not seen it, so it need not be told.
static bool fill_sorted(const Table *list, const Table *source, size_t count) {
  size_t each = sizeof(SortKey) + 2 * sizeof(SortPlace) + sizeof(Value);
  SortKey *keys = memory_resize(NULL, count + 1, each);
  SortPlace *places = (SortPlace *)(void *)(keys + count);
  Value *values = (Value *)(void *)(places + 2 * count);
  // Making the list may have run the collector, which takes keys from weak tables.
  bool is_read = table_keys_list(source, values, count) == count;
  for (size_t at = 0; is_read && at < count; at++) {
    is_read = read_key(values[at], &keys[at]);
  }
  if (is_read) {
    key_sort(keys, count, places);
    for (size_t at = 0; at < count; at++) {
      list->array[at + 1] = values[places[at].index];
    }
  }
  memory_free(keys);
  return is_read;
}

// The same as push_sorted, several times faster, by reading and writing the tables where they lie.
static bool push_sorted_directly(lua_State *lua) {
  const Table *source = lua_topointer(lua, SOURCE);
  ptrdiff_t count = table_keys_count_of(source);
  if (count == TABLE_KEYS_UNKNOWN) {
    return false;
  }
  lua_createtable(lua, (int)count, 0);
  if (!fill_sorted(lua_topointer(lua, -1), source, (size_t)count)) {
    lua_pop(lua, 1);
    return false;
  }
  return true;
}

static int sort_keys(lua_State *lua) {
  luaL_checktype(lua, SOURCE, LUA_TTABLE);
  lua_settop(lua, FINISH);
  if (!push_sorted_directly(lua)) {
    push_sorted(lua);
  }
  lua_pushvalue(lua, FINISH);
  lua_insert(lua, -2);
  lua_call(lua, 1, 1);
  return 1;
}

static const void *check_numbered(lua_State *lua) {
  luaL_argcheck(lua, is_numbered(lua_type(lua, 1)), 1, "table, function or coroutine expected");
  return lua_topointer(lua, 1);
}

static int creation_number(lua_State *lua) {
  lua_pushnumber(lua, (double)heap_creation_number(check_numbered(lua)));
  return 1;
}

static int renumber(lua_State *lua) {
  heap_renumber(check_numbered(lua));
  return 0;
}

// Takes an object, the number of its FFI type, and the offset of its spawn number. If cdata is laid
// out in another way, objects are left to `spawn_number_of`.
static int describe_objects(lua_State *lua) {
  const char *contents = lua_topointer(lua, 1);
  const Data *data = (const void *)(contents - offsetof(Data, contents));
  objects.type = data->type == luaL_checkinteger(lua, 2) ? data->type : 0;
  objects.number_offset = (size_t)luaL_checkinteger(lua, 3);
  return 0;
}

void key_order_register(lua_State *lua) {
  static const luaL_Reg functions[] = {
      {"sort", sort_keys},
      {"describe_objects", describe_objects},
      {"creation_number", creation_number},
      {"renumber", renumber},
      {NULL, NULL},
  };
  lua_getfield(lua, LUA_REGISTRYINDEX, "_LOADED");
  lua_newtable(lua);
  luaL_register(lua, NULL, functions);
  table_keys_open(lua);
  lua_setfield(lua, -2, "tray");
  lua_setfield(lua, -2, "key_order");
  lua_pop(lua, 1);
}
