#include "script/json_write.h"

#include <lauxlib.h>
#include <lua.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "formats/json.h"
#include "formats/json_text.h"

enum {
  SHORT_ARRAY_WIDTH = 72,
  PATH_STEPS_SHOWN = 12,
  MOST_MEGABYTES = 256,
  FEW_KEYS = 16, // so many of a table's values wait on Lua's stack, and are sorted by insertion
  STACK_PER_LEVEL = FEW_KEYS + 8,
};

// Where the arguments and options lie on Lua's stack.
enum {
  VALUE = 1,
  OPTIONS,
  NULL_VALUE,
  KINDS,
  ORDERS,
  CONVERT,
  INDENT,
};

// A key of an object, or an index of an array. The table that holds it keeps the text alive.
typedef struct Key {
  const char *text; // NULL for a number
  size_t size;
  double number;
  int value_at; // where its value waits on Lua's stack, or 0
} Key;

// It is a userdata, so that its lists are freed when `convert` or a refusal raises an error.
typedef struct Writer {
  lua_State *lua;
  JsonText out;
  LIST(Key) keys; // of all the objects that are open
  const char *indent;
  size_t indent_size;
  int lines_depth; // containers at this depth and below go on one line
  bool is_spaced, converts;
  Key checksum;       // the root's key that is to hold the digest; its text may be NULL
  size_t checksum_at; // where the digits go, or 0
  int depth;
  const void *open[JSON_DEPTH_LIMIT];
  Key path[JSON_DEPTH_LIMIT];
} Writer;

static void push_key(lua_State *lua, Key key) {
  if (key.text) {
    lua_pushlstring(lua, key.text, key.size);
  } else {
    lua_pushnumber(lua, key.number);
  }
}

// Raises a list of the keys that lead to the value, with `what` as its `json_cannot_hold`.
static void refuse(Writer *writer, const char *what) {
  lua_State *lua = writer->lua;
  lua_newtable(lua);
  lua_pushstring(lua, what);
  lua_setfield(lua, -2, "json_cannot_hold");
  for (int level = 0; level < writer->depth && level < PATH_STEPS_SHOWN; level++) {
    push_key(lua, writer->path[level]);
    lua_rawseti(lua, -2, level + 1);
  }
  lua_error(lua);
}

static void put(Writer *writer, const char *text) {
  for (; *text; text++) {
    LIST_PUSH(writer->out.bytes, *text);
  }
}

static void break_line(Writer *writer, int depth) {
  put(writer, "\n");
  for (int level = 0; level < depth; level++) {
    json_text_put(&writer->out, writer->indent, writer->indent_size);
  }
}

// Begins an item of the container that is being written.
static void separate(Writer *writer, bool is_first, bool has_lines) {
  if (!is_first) {
    put(writer, writer->is_spaced && !has_lines ? ", " : ",");
  }
  if (has_lines) {
    break_line(writer, writer->depth + 1);
  }
}

// Replaces the top value with what `convert` makes of it.
static void convert_top(Writer *writer) {
  lua_State *lua = writer->lua;
  if (writer->converts) {
    lua_pushvalue(lua, CONVERT);
    lua_insert(lua, -2);
    lua_call(lua, 1, 1);
  }
}

// Pushes what a table of marks has for a table.
static void push_mark(lua_State *lua, int table, int marks) {
  lua_pushvalue(lua, table);
  lua_rawget(lua, marks);
}

// These write the value on top of the stack, leave it there, and return its digest.
static uint64_t write_value(Writer *writer);

static uint64_t write_item(Writer *writer, Key key) {
  writer->path[writer->depth++] = key;
  uint64_t digest = write_value(writer);
  writer->depth--;
  lua_pop(writer->lua, 1);
  return digest;
}

// Whether the items are scalars that read well on one line. A vec or colour always does.
static bool is_short(lua_State *lua, int count) {
  size_t width = 0;
  bool starts_with_number = false;
  for (int index = 1; index <= count; index++) {
    lua_rawgeti(lua, -1, index);
    int type = lua_type(lua, -1);
    bool is_past_the_width = width > SHORT_ARRAY_WIDTH;
    width += 2 + (lua_isstring(lua, -1) ? lua_objlen(lua, -1) : strlen("true"));
    lua_pop(lua, 1);
    if (type == LUA_TTABLE || is_past_the_width) {
      return false;
    }
    starts_with_number = starts_with_number || (index == 1 && type == LUA_TNUMBER);
  }
  return width <= SHORT_ARRAY_WIDTH || (count <= 4 && starts_with_number);
}

// Pushes the array again, with its items converted.
static void push_items(Writer *writer, int array, int count) {
  lua_State *lua = writer->lua;
  if (!writer->converts) {
    lua_pushvalue(lua, array);
    return;
  }
  lua_createtable(lua, count, 0);
  for (int index = 1; index <= count; index++) {
    lua_rawgeti(lua, array, index);
    convert_top(writer);
    lua_rawseti(lua, -2, index);
  }
}

static bool may_have_lines(const Writer *writer) {
  return writer->indent && writer->depth < writer->lines_depth;
}

static uint64_t write_array(Writer *writer, int array, int count) {
  push_items(writer, array, count);
  bool has_lines = may_have_lines(writer) && !is_short(writer->lua, count);
  uint64_t digest = 0;
  put(writer, "[");
  for (int index = 1; index <= count; index++) {
    separate(writer, index == 1, has_lines);
    lua_rawgeti(writer->lua, -1, index);
    digest = json_digest_item(digest, write_item(writer, (Key){.number = index}));
  }
  if (has_lines) {
    break_line(writer, writer->depth);
  }
  put(writer, "]");
  lua_pop(writer->lua, 1);
  return json_digest_end(digest, JSON_ARRAY);
}

// Numbers come before strings.
static int compare_keys(const void *first, const void *second) {
  const Key *a = first, *b = second;
  if (!a->text && !b->text) {
    return (a->number > b->number) - (a->number < b->number);
  }
  if (!a->text || !b->text) {
    return a->text ? 1 : -1;
  }
  int order = memcmp(a->text, b->text, a->size < b->size ? a->size : b->size);
  return order != 0 ? order : (a->size > b->size) - (a->size < b->size);
}

static Key key_at(lua_State *lua, int index) {
  Key key = {0};
  if (lua_type(lua, index) == LUA_TSTRING) {
    key.text = lua_tolstring(lua, index, &key.size);
  } else {
    key.number = lua_tonumber(lua, index);
  }
  return key;
}

// Adds a table's keys to the list, in no order, and leaves its first few values on the stack.
static void gather_keys(Writer *writer, int table) {
  lua_State *lua = writer->lua;
  int next_place = table + 1;
  lua_pushnil(lua);
  while (lua_next(lua, table)) {
    int type = lua_type(lua, -2);
    if (type != LUA_TSTRING && type != LUA_TNUMBER) {
      refuse(writer, lua_pushfstring(lua, "a %s as a key", lua_typename(lua, type)));
    }
    Key key = key_at(lua, -2);
    if (key.text && next_place <= table + FEW_KEYS) {
      key.value_at = next_place++;
      lua_insert(lua, -2);
    } else {
      lua_pop(lua, 1);
    }
    LIST_PUSH(writer->keys, key);
  }
}

// Whether the keys are just 1 to n, in a table with no mark of an object.
static bool is_array(lua_State *lua, int table, const Key *keys, size_t count) {
  for (size_t i = 0; i < count; i++) {
    double number = keys[i].number;
    if (keys[i].text || number < 1 || number > (double)count || number != floor(number)) {
      return false;
    }
  }
  push_mark(lua, table, ORDERS);
  bool is_ordered = !lua_isnil(lua, -1);
  lua_pop(lua, 1);
  push_mark(lua, table, KINDS);
  const char *kind = lua_isnil(lua, -1) ? "array" : lua_tostring(lua, -1);
  bool is_object = strcmp(kind, "object") == 0 || (count == 0 && strcmp(kind, "array") != 0);
  lua_pop(lua, 1);
  return !is_ordered && !is_object;
}

static void sort_keys(Key *keys, size_t count) {
  if (count > FEW_KEYS) {
    qsort(keys, count, sizeof *keys, compare_keys);
    return;
  }
  for (size_t i = 1; i < count; i++) {
    Key key = keys[i];
    size_t at = i;
    for (; at > 0 && compare_keys(&keys[at - 1], &key) > 0; at--) {
      keys[at] = keys[at - 1];
    }
    keys[at] = key;
  }
}

// Puts the keys in the order that is remembered for the table, and the rest after, sorted.
static void order_keys(lua_State *lua, int table, Key *keys, size_t count) {
  push_mark(lua, table, ORDERS);
  size_t placed = 0;
  for (int index = 1; lua_istable(lua, -1) && index <= (int)lua_objlen(lua, -1); index++) {
    lua_rawgeti(lua, -1, index);
    Key wanted = key_at(lua, -1);
    for (size_t i = placed; i < count; i++) {
      if (compare_keys(&keys[i], &wanted) == 0) {
        Key found = keys[i];
        keys[i] = keys[placed];
        keys[placed++] = found;
        break;
      }
    }
    lua_pop(lua, 1);
  }
  lua_pop(lua, 1);
  if (count - placed > 1) {
    sort_keys(keys + placed, count - placed);
  }
}

// Returns the key as text, for which a number needs the room in `digits`.
static Key write_key(Writer *writer, int table, Key key, char digits[NUMBER_TEXT_SIZE]) {
  if (!key.text) {
    key = (Key){.size = number_format(key.number, digits), .text = digits};
    push_key(writer->lua, key);
    lua_rawget(writer->lua, table);
    if (!lua_isnil(writer->lua, -1)) {
      refuse(writer, lua_pushfstring(writer->lua, "both %s and \"%s\" as keys", digits, digits));
    }
    lua_pop(writer->lua, 1);
  }
  json_text_put_string(&writer->out, key.text, key.size);
  put(writer, writer->is_spaced ? ": " : ":");
  return key;
}

// Leaves room for the digest, which is known only at the end.
static void write_blank_checksum(Writer *writer) {
  char blank[JSON_DIGEST_DIGITS];
  json_digest_spell(0, blank);
  writer->checksum_at = writer->out.bytes.count + 1;
  json_text_put_string(&writer->out, blank, sizeof blank);
}

static void push_value_of(lua_State *lua, int table, Key key) {
  if (key.value_at) {
    lua_pushvalue(lua, key.value_at);
  } else {
    push_key(lua, key);
    lua_rawget(lua, table);
  }
}

// Its keys are those of the list from `first` on.
static uint64_t write_object(Writer *writer, int table, size_t first) {
  size_t end = writer->keys.count;
  bool has_lines = may_have_lines(writer) && end > first;
  const char *padding = writer->is_spaced && !has_lines && end > first ? " " : "";
  uint64_t digest = 0;
  put(writer, "{");
  put(writer, padding);
  for (size_t i = first; i < end; i++) {
    Key key = writer->keys.items[i];
    separate(writer, i == first, has_lines);
    char digits[NUMBER_TEXT_SIZE];
    Key written = write_key(writer, table, key, digits);
    if (writer->depth == 0 && writer->checksum.text && compare_keys(&key, &writer->checksum) == 0) {
      write_blank_checksum(writer);
      continue;
    }
    push_value_of(writer->lua, table, key);
    convert_top(writer);
    digest = json_digest_member(digest, written.text, written.size, write_item(writer, key));
  }
  if (has_lines) {
    break_line(writer, writer->depth);
  }
  put(writer, padding);
  put(writer, "}");
  return json_digest_end(digest, JSON_OBJECT);
}

static void open_table(Writer *writer) {
  lua_State *lua = writer->lua;
  luaL_checkstack(lua, STACK_PER_LEVEL, "JSON");
  const void *table = lua_topointer(lua, -1);
  for (int level = 0; level < writer->depth; level++) {
    if (writer->open[level] == table) {
      refuse(writer, "a table that contains itself");
    }
  }
  if (writer->depth >= JSON_DEPTH_LIMIT) {
    refuse(writer, lua_pushfstring(lua, "tables nested more than %d deep", JSON_DEPTH_LIMIT));
  }
  writer->open[writer->depth] = table;
}

static uint64_t write_table(Writer *writer) {
  open_table(writer);
  size_t first = writer->keys.count;
  int table = lua_gettop(writer->lua);
  gather_keys(writer, table);
  size_t count = writer->keys.count - first;
  Key *keys = count > 0 ? writer->keys.items + first : NULL;
  uint64_t digest;
  if (is_array(writer->lua, table, keys, count)) {
    digest = write_array(writer, table, (int)count);
  } else {
    order_keys(writer->lua, table, keys, count);
    digest = write_object(writer, table, first);
  }
  writer->keys.count = first;
  lua_settop(writer->lua, table);
  return digest;
}

static uint64_t write_number(Writer *writer, double number) {
  if (!isfinite(number)) {
    refuse(writer, isnan(number) ? "NaN" : "an infinite number");
  }
  char digits[NUMBER_TEXT_SIZE];
  json_text_put(&writer->out, digits, number_format(number, digits));
  return json_digest_number(number);
}

static uint64_t write_word(Writer *writer, JsonType type) {
  put(writer, json_type_name(type));
  return json_digest_end(0, type);
}

static uint64_t write_value(Writer *writer) {
  lua_State *lua = writer->lua;
  // Tables that hold one another twice over make text without end.
  if (writer->out.bytes.count > (size_t)MOST_MEGABYTES << 20) {
    refuse(writer, lua_pushfstring(lua, "more than %d MB", MOST_MEGABYTES));
  }
  int type = lua_type(lua, -1);
  if (type == LUA_TNUMBER) {
    return write_number(writer, lua_tonumber(lua, -1));
  }
  if (type == LUA_TSTRING) {
    Key string = key_at(lua, -1);
    json_text_put_string(&writer->out, string.text, string.size);
    return json_digest_string(string.text, string.size);
  }
  if (type == LUA_TTABLE) {
    return write_table(writer);
  }
  if (type == LUA_TBOOLEAN) {
    return write_word(writer, lua_toboolean(lua, -1) ? JSON_TRUE : JSON_FALSE);
  }
  if (type != LUA_TNIL && !lua_rawequal(lua, -1, NULL_VALUE)) {
    refuse(writer, lua_pushfstring(lua, "a %s", lua_typename(lua, type)));
  }
  return write_word(writer, JSON_NULL);
}

static void free_lists(Writer *writer) {
  LIST_FREE(writer->out.bytes);
  LIST_FREE(writer->keys);
}

static int collect_writer(lua_State *lua) {
  free_lists(lua_touserdata(lua, 1));
  return 0;
}

static bool has_option(lua_State *lua, const char *name) {
  lua_getfield(lua, OPTIONS, name);
  bool is_set = lua_toboolean(lua, -1);
  lua_pop(lua, 1);
  return is_set;
}

static Writer *push_writer(lua_State *lua) {
  Writer *writer = lua_newuserdata(lua, sizeof *writer);
  *writer = (Writer){.lua = lua, .out.is_ascii = has_option(lua, "ascii")};
  if (luaL_newmetatable(lua, "json_writer")) {
    lua_pushcfunction(lua, collect_writer);
    lua_setfield(lua, -2, "__gc");
  }
  lua_setmetatable(lua, -2);
  writer->indent = lua_tolstring(lua, INDENT, &writer->indent_size);
  writer->converts = !lua_isnil(lua, CONVERT);
  writer->is_spaced = writer->indent || has_option(lua, "spaced");
  lua_getfield(lua, OPTIONS, "levels");
  writer->lines_depth = lua_isnumber(lua, -1) ? (int)lua_tointeger(lua, -1) : JSON_DEPTH_LIMIT;
  lua_getfield(lua, OPTIONS, "checksum");
  writer->checksum = key_at(lua, -1);
  lua_pop(lua, 2);
  return writer;
}

static int write_json(lua_State *lua) {
  lua_settop(lua, INDENT);
  Writer *writer = push_writer(lua);
  lua_pushvalue(lua, VALUE);
  convert_top(writer);
  uint64_t digest = write_value(writer);
  if (writer->checksum_at > 0) {
    json_digest_spell(digest, writer->out.bytes.items + writer->checksum_at);
  }
  if (has_option(lua, "line_end")) {
    put(writer, "\n");
  }
  lua_pushlstring(lua, writer->out.bytes.items, writer->out.bytes.count);
  free_lists(writer);
  return 1;
}

void json_write_register(lua_State *lua) {
  lua_getfield(lua, LUA_REGISTRYINDEX, "_LOADED");
  lua_pushcfunction(lua, write_json);
  lua_setfield(lua, -2, "json_write");
  lua_pop(lua, 1);
}
