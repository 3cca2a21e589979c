// Each key gets a 64-bit rank within its kind, and the ranks are sorted by radix.
#include "script/key_order.h"

#include <lauxlib.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "script/heap.h"
#include "script/slabs.h"
#include "script/table_keys.h"

enum {
  MOST_ON_STACK = 512,
  MOST_FOR_INSERTION = 24,
};

// In the order in which they are visited.
typedef enum Kind {
  KIND_NUMBER,
  KIND_TEXT,
  KIND_BOOLEAN,
  KIND_OBJECT,
  KIND_OTHER,
} Kind;

// Where sort_keys keeps things on the Lua stack.
enum {
  SOURCE = 1,
  SPAWN_NUMBER_OF,
  FINISH,
  UNSORTED,
};

typedef struct Entry {
  uint64_t rank;
  int32_t index; // in the unsorted list
  Kind kind;
} Entry;

typedef struct Text {
  const char *bytes;
  size_t length;
  int32_t index;
} Text;

static const uint64_t sign_bit = UINT64_C(1) << 63;

static uint64_t rank_of_number(double number) {
  uint64_t bits;
  memcpy(&bits, &number, sizeof bits);
  return bits & sign_bit ? ~bits : bits | sign_bit;
}

static double number_of_rank(uint64_t rank) {
  uint64_t bits = rank & sign_bit ? rank ^ sign_bit : ~rank;
  double number;
  memcpy(&number, &bits, sizeof number);
  return number;
}

static void sort_by_insertion(Entry *entries, size_t count) {
  for (size_t next = 1; next < count; next++) {
    Entry entry = entries[next];
    size_t at = next;
    for (; at > 0 && entries[at - 1].rank > entry.rank; at--) {
      entries[at] = entries[at - 1];
    }
    entries[at] = entry;
  }
}

static void sort_by_byte(const Entry *from, Entry *to, size_t count, int shift) {
  uint32_t starts[256] = {0};
  for (size_t at = 0; at < count; at++) {
    starts[(from[at].rank >> shift) & 255]++;
  }
  for (uint32_t byte = 0, total = 0; byte < 256; byte++) {
    uint32_t size = starts[byte];
    starts[byte] = total;
    total += size;
  }
  for (size_t at = 0; at < count; at++) {
    to[starts[(from[at].rank >> shift) & 255]++] = from[at];
  }
}

// Only the bits in which ranks differ take a pass. `spare` has room for as many entries.
static void sort_by_rank(Entry *entries, Entry *spare, size_t count) {
  if (count <= MOST_FOR_INSERTION) {
    sort_by_insertion(entries, count);
    return;
  }
  uint64_t differing = 0;
  for (size_t at = 0; at < count; at++) {
    differing |= entries[at].rank ^ entries[0].rank;
  }
  while (differing) {
    int shift = __builtin_ctzll(differing);
    sort_by_byte(entries, spare, count, shift);
    memcpy(entries, spare, count * sizeof *entries);
    differing &= ~(UINT64_C(255) << shift);
  }
}

static int compare_texts(const void *first, const void *second) {
  const Text *a = first, *b = second;
  int order = memcmp(a->bytes, b->bytes, a->length < b->length ? a->length : b->length);
  return order ? order : (a->length > b->length) - (a->length < b->length);
}

static uint64_t rank_of_text(lua_State *lua) {
  size_t length;
  const char *bytes = lua_tolstring(lua, -1, &length);
  uint64_t rank = 0;
  for (size_t at = 0; at < sizeof rank; at++) {
    rank = rank << 8 | (at < length ? (unsigned char)bytes[at] : 0);
  }
  return rank;
}

// Sorts texts that begin with the same eight bytes.
static void sort_in_full(lua_State *lua, Entry *entries, size_t count) {
  Text *texts = lua_newuserdata(lua, count * sizeof *texts);
  for (size_t at = 0; at < count; at++) {
    lua_rawgeti(lua, UNSORTED, entries[at].index);
    texts[at].bytes = lua_tolstring(lua, -1, &texts[at].length);
    texts[at].index = entries[at].index;
    lua_pop(lua, 1);
  }
  qsort(texts, count, sizeof *texts, compare_texts);
  for (size_t at = 0; at < count; at++) {
    entries[at].index = texts[at].index;
  }
  lua_pop(lua, 1);
}

static void break_ties(lua_State *lua, Entry *texts, size_t count) {
  for (size_t first = 0, end = 0; first < count; first = end) {
    while (end < count && texts[end].rank == texts[first].rank) {
      end++;
    }
    if (end - first > 1) {
      sort_in_full(lua, texts + first, end - first);
    }
  }
}

static bool is_numbered(int type) {
  return type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TTHREAD;
}

// Cdata and userdata are known by an address inside their block, which only a slab can trace back.
static Entry entry_for_data(lua_State *lua, int32_t index) {
  const void *inside = lua_islightuserdata(lua, -1) ? NULL : lua_topointer(lua, -1);
  Entry entry = {slabs_own(inside) ? *slabs_stamp(inside) : 0, index, KIND_OTHER};
  lua_pushvalue(lua, SPAWN_NUMBER_OF);
  lua_pushvalue(lua, -2);
  lua_call(lua, 1, 1);
  if (lua_isnumber(lua, -1)) {
    entry = (Entry){rank_of_number(lua_tonumber(lua, -1)), index, KIND_OBJECT};
  }
  lua_pop(lua, 1);
  return entry;
}

// For the key on top of the stack.
static Entry entry_for(lua_State *lua, int32_t index) {
  int type = lua_type(lua, -1);
  if (type == LUA_TNUMBER) {
    return (Entry){rank_of_number(lua_tonumber(lua, -1)), index, KIND_NUMBER};
  }
  if (type == LUA_TSTRING) {
    return (Entry){rank_of_text(lua), index, KIND_TEXT};
  }
  if (type == LUA_TBOOLEAN) {
    return (Entry){(uint64_t)lua_toboolean(lua, -1), index, KIND_BOOLEAN};
  }
  if (is_numbered(type)) {
    return (Entry){heap_creation_number(lua_topointer(lua, -1)), index, KIND_OTHER};
  }
  return entry_for_data(lua, index);
}

static int32_t push_unsorted(lua_State *lua) {
  int32_t count = 0;
  lua_newtable(lua);
  lua_pushnil(lua);
  while (lua_next(lua, SOURCE)) {
    lua_pop(lua, 1);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, UNSORTED, ++count);
  }
  return count;
}

// Pushes the list of keys, whatever they are.
static void push_sorted(lua_State *lua) {
  size_t count = (size_t)push_unsorted(lua);
  Entry *all = lua_newuserdata(lua, 3 * count * sizeof *all);
  Entry *group = all + count, *spare = group + count;
  for (int32_t index = 1; (size_t)index <= count; index++) {
    lua_rawgeti(lua, UNSORTED, index);
    all[index - 1] = entry_for(lua, index);
    lua_pop(lua, 1);
  }
  lua_createtable(lua, (int)count, 0);
  int32_t placed = 0;
  for (Kind kind = KIND_NUMBER; kind <= KIND_OTHER; kind++) {
    size_t size = 0;
    for (size_t at = 0; at < count; at++) {
      if (all[at].kind == kind) {
        group[size++] = all[at];
      }
    }
    sort_by_rank(group, spare, size);
    if (kind == KIND_TEXT) {
      break_ties(lua, group, size);
    }
    for (size_t at = 0; at < size; at++) {
      lua_rawgeti(lua, UNSORTED, group[at].index);
      lua_rawseti(lua, -2, ++placed);
    }
  }
}

// The same, several times faster, for a small set of numbers: the kind that changes all the time.
static bool push_sorted_numbers(lua_State *lua) {
  double numbers[MOST_ON_STACK];
  ptrdiff_t count = table_keys_numbers(lua_topointer(lua, SOURCE), numbers, MOST_ON_STACK);
  if (count <= 0) {
    return false;
  }
  Entry entries[MOST_ON_STACK], spare[MOST_ON_STACK];
  for (ptrdiff_t at = 0; at < count; at++) {
    entries[at] = (Entry){.rank = rank_of_number(numbers[at])};
  }
  sort_by_rank(entries, spare, (size_t)count);
  lua_createtable(lua, (int)count, 0);
  for (int at = 0; at < count; at++) {
    lua_pushnumber(lua, number_of_rank(entries[at].rank));
    lua_rawseti(lua, -2, at + 1);
  }
  return true;
}

static int sort_keys(lua_State *lua) {
  luaL_checktype(lua, SOURCE, LUA_TTABLE);
  lua_settop(lua, FINISH);
  if (!push_sorted_numbers(lua)) {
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

void key_order_register(lua_State *lua) {
  static const luaL_Reg functions[] = {
      {"sort", sort_keys},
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
