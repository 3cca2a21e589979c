#include "script/image.h"

#include <lauxlib.h>

#include "script/image_capture.h"
#include "script/image_record.h"
#include "script/value_set.h"

// The arguments.
enum {
  IMAGE = 1,
  EARLIER,
};

enum {
  SMALL_BLOCK_BYTES = 56, // a guess, with the allocator's own
  BLOCK_OVERHEAD = 16,
};

typedef void RecordAction(lua_State *lua, const Record *record);

static void for_each_difference(lua_State *lua, RecordAction *act) {
  static ValueList now;
  const Table *piece;
  for (int place = 1; (piece = piece_in(lua, IMAGE, place)); place++) {
    FOR_RECORDS_OF(record, piece) {
      now.count = 0;
      if (!records_match(record, record_append(lua, &now, record->holder))) {
        act(lua, record);
      }
    }
  }
}

static void add_to_set(lua_State *lua, const Record *record) {
  record_push_value(lua, record->holder);
  lua_pushboolean(lua, true);
  lua_rawset(lua, -3);
}

static int differences(lua_State *lua) {
  lua_newtable(lua);
  for_each_difference(lua, add_to_set);
  return 1;
}

static int restore(lua_State *lua) {
  for_each_difference(lua, record_put_back);
  return 0;
}

static size_t table_bytes(const Table *table) {
  size_t nodes = table->node_mask > 0 ? (size_t)table->node_mask + 1 : 0;
  return sizeof *table + table->array_size * sizeof(Value) + nodes * sizeof(Node) +
         (nodes > 0 ? 2 : 1) * (size_t)BLOCK_OVERHEAD;
}

static size_t bytes_of(lua_State *lua, Value value) {
  if (tag_of(value) != TAG_STRING) {
    return is_table(value) ? table_bytes(table_in(value)) : SMALL_BLOCK_BYTES;
  }
  record_push_value(lua, value);
  size_t length = lua_objlen(lua, -1);
  lua_pop(lua, 1);
  return SMALL_BLOCK_BYTES + length;
}

// Adds what a piece refers to. With `lua`, it returns the bytes of what was not in the set.
static size_t add_contents(ValueSet *set, const Table *piece, lua_State *lua) {
  size_t bytes = 0;
  for (size_t at = 1; at < piece->array_size; at++) {
    if (is_collectable(piece->array[at])) {
      size_t count_before = set->count;
      value_set_add(set, piece->array[at]);
      bytes += lua && set->count > count_before ? bytes_of(lua, piece->array[at]) : 0;
    }
  }
  return bytes;
}

static Member *member_for(ValueSet *set, const Table *piece) {
  return value_set_add(set, value_at((uintptr_t)piece, TAG_TABLE));
}

// Only the pieces that the two do not share are looked into.
static int bytes_beyond(lua_State *lua) {
  static ValueSet set;
  value_set_clear(&set);
  const Table *piece;
  for (int place = 1; (piece = piece_in(lua, IMAGE, place)); place++) {
    member_for(&set, piece)->is_marked = true;
  }
  for (int place = 1; (piece = piece_in(lua, EARLIER, place)); place++) {
    Member *member = member_for(&set, piece);
    bool is_shared = member->is_marked;
    member->is_marked = false;
    if (!is_shared) {
      add_contents(&set, piece, NULL);
    }
  }
  size_t bytes = table_bytes(lua_topointer(lua, IMAGE));
  for (int place = 1; (piece = piece_in(lua, IMAGE, place)); place++) {
    if (member_for(&set, piece)->is_marked) {
      bytes += table_bytes(piece) + add_contents(&set, piece, lua);
    }
  }
  lua_pushnumber(lua, (double)bytes);
  return 1;
}

void image_register(lua_State *lua) {
  static const luaL_Reg functions[] = {
      {"capture", image_capture},
      {"differences", differences},
      {"restore", restore},
      {"bytes_beyond", bytes_beyond},
      {NULL, NULL},
  };
  lua_getfield(lua, LUA_REGISTRYINDEX, "_LOADED");
  lua_newtable(lua);
  if (layout_is_known(lua)) {
    record_push_upvalues(lua);
    luaL_setfuncs(lua, functions, RECORD_UPVALUES);
  }
  lua_setfield(lua, -2, "heap_image");
  lua_pop(lua, 1);
}
