#include "script/image_record.h"

#include <lua.h>

// Values pass between the stack and C through index 1 of the tray, which is otherwise nil.
static const int tray_index = lua_upvalueindex(1), clear_index = lua_upvalueindex(2);
static const Table *tray;

void record_push_upvalues(lua_State *lua) {
  lua_createtable(lua, 1, 0);
  tray = lua_topointer(lua, -1);
  lua_getglobal(lua, "require");
  lua_pushliteral(lua, "table.clear");
  lua_call(lua, 1, 1);
}

void record_push_value(lua_State *lua, Value value) {
  tray->array[1] = value;
  lua_rawgeti(lua, tray_index, 1);
  tray->array[1] = nil;
}

static Value pop_value(lua_State *lua) {
  lua_rawseti(lua, tray_index, 1);
  Value value = tray->array[1];
  tray->array[1] = nil;
  return value;
}

static Record *make_room(ValueList *list, size_t most_contents) {
  size_t needed = list->count + RECORD_HEAD + most_contents;
  if (needed > list->capacity) {
    LIST_RESERVE(*list, needed);
  }
  return (Record *)(list->items + list->count);
}

static Record *write_table(ValueList *list, const Table *table) {
  size_t items = table->array_size;
  while (items > 0 && table->array[items - 1] == nil) {
    items--;
  }
  size_t nodes = (size_t)table->node_mask + 1;
  Record *record = make_room(list, items + 2 * nodes);
  for (size_t at = 0; at < items; at++) {
    record->contents[at] = table->array[at];
  }
  // Each node is copied, and kept only if it is in use: a branch on that could not be predicted.
  size_t pairs = 0;
  for (size_t at = 0; at < nodes; at++) {
    Node node = table->nodes[at];
    record->contents[items + 2 * pairs] = node.key;
    record->contents[items + 2 * pairs + 1] = node.value;
    pairs += node.value != nil;
  }
  record->fallback = table->metatable ? value_at(table->metatable, TAG_TABLE) : nil;
  record->item_count = value_of((double)items);
  record->pair_count = value_of((double)pairs);
  return record;
}

static Record *write_function(lua_State *lua, ValueList *list, Value closure) {
  Record *record = make_room(list, UINT8_MAX);
  record_push_value(lua, closure);
  int count = 0;
  for (; lua_getupvalue(lua, -1, count + 1); count++) {
    record->contents[count] = pop_value(lua);
  }
  lua_getfenv(lua, -1);
  record->fallback = pop_value(lua);
  lua_pop(lua, 1);
  record->item_count = value_of(count);
  record->pair_count = value_of(0);
  return record;
}

const Record *record_append(lua_State *lua, ValueList *list, Value holder) {
  Record *record =
      is_table(holder) ? write_table(list, table_in(holder)) : write_function(lua, list, holder);
  record->holder = holder;
  list->count += record_length(record);
  return record;
}

// Whether the table has no keys but the record's, as far as a quick look can tell.
static bool has_same_keys(const Table *table, const Record *record) {
  size_t items = (size_t)number_of(record->item_count);
  for (size_t at = 0; at < table->array_size; at++) {
    if (table->array[at] != nil && (at >= items || record->contents[at] == nil)) {
      return false;
    }
  }
  const Value *pair = record->contents + items;
  const Value *end = &record->holder + record_length(record);
  for (size_t at = 0; at <= table->node_mask; at++) {
    if (table->nodes[at].value != nil) {
      if (pair == end || pair[0] != table->nodes[at].key) {
        return false;
      }
      pair += 2;
    }
  }
  return true;
}

// Compiled code expects each key where it last found it, so a table is emptied only if it must be.
static void put_back_table(lua_State *lua, const Record *record) {
  if (!has_same_keys(table_in(record->holder), record)) {
    lua_pushvalue(lua, clear_index);
    lua_pushvalue(lua, -2);
    lua_call(lua, 1, 0);
  }
  int items = (int)number_of(record->item_count);
  for (int at = 0; at < items; at++) {
    if (record->contents[at] != nil) {
      record_push_value(lua, record->contents[at]);
      lua_rawseti(lua, -2, at);
    }
  }
  const Value *end = &record->holder + record_length(record);
  for (const Value *pair = record->contents + items; pair < end; pair += 2) {
    record_push_value(lua, pair[0]);
    record_push_value(lua, pair[1]);
    lua_rawset(lua, -3);
  }
  record_push_value(lua, record->fallback);
  lua_setmetatable(lua, -2);
}

static void put_back_function(lua_State *lua, const Record *record) {
  for (int at = 0; at < (int)number_of(record->item_count); at++) {
    record_push_value(lua, record->contents[at]);
    lua_setupvalue(lua, -2, at + 1);
  }
  record_push_value(lua, record->fallback);
  lua_setfenv(lua, -2);
}

void record_put_back(lua_State *lua, const Record *record) {
  record_push_value(lua, record->holder);
  if (is_table(record->holder)) {
    put_back_table(lua, record);
  } else {
    put_back_function(lua, record);
  }
  lua_pop(lua, 1);
}

// The collector has not seen a new table, and so needs no telling of what is written in it.
void piece_push(lua_State *lua, const Value *records, size_t length) {
  lua_createtable(lua, length < INT32_MAX / 2 ? (int)length : INT32_MAX / 2, 0); // raises at that
  const Table *piece = lua_topointer(lua, -1);
  memcpy(piece->array + 1, records, length * sizeof *records);
}

const Table *piece_in(lua_State *lua, int index, int place) {
  lua_rawgeti(lua, index, place);
  const Table *piece = lua_topointer(lua, -1);
  lua_pop(lua, 1);
  return piece;
}
