// How LuaJIT 2.1 with 64-bit references lays out values and tables, for the few jobs that its API
// is too slow for. Use none of it unless layout_is_known.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

struct lua_State;

// A double, or a tag above a 47-bit address.
typedef uint64_t Value;

typedef struct Node {
  Value value, key;
  const struct Node *next;
} Node;

typedef struct Table {
  uint64_t header[2];
  Value *array; // from index 0
  uint64_t gray_list, metatable;
  const Node *nodes;
  uint32_t array_size, node_mask;
} Table;

typedef struct String {
  uint32_t header[5];
  uint32_t length;
  char bytes[];
} String;

// A value of the FFI.
typedef struct Data {
  uint16_t header[5];
  uint16_t type;
  uint32_t padding;
  char contents[];
} Data;

// Those from the first to the last of these are of values that the collector frees.
typedef enum Tag {
  TAG_STRING = 4,
  TAG_FUNCTION = 8,
  TAG_CDATA = 10,
  TAG_TABLE = 11,
  TAG_USERDATA = 12,
} Tag;

enum {
  ADDRESS_BITS = 47
};

static const Value nil = UINT64_MAX;
static const Value first_tagged = UINT64_C(0xfff9) << 48;
static const Value address_mask = (UINT64_C(1) << ADDRESS_BITS) - 1;

// Tries the layout out on a table of known contents.
bool layout_is_known(struct lua_State *lua);

static inline uint32_t tag_of(Value value) {
  return (uint32_t)(~value >> ADDRESS_BITS);
}

static inline bool is_table(Value value) {
  return tag_of(value) == TAG_TABLE;
}

static inline bool is_collectable(Value value) {
  return tag_of(value) >= TAG_STRING && tag_of(value) <= TAG_USERDATA;
}

static inline const Table *table_in(Value value) {
  return (const Table *)(uintptr_t)(value & address_mask); // NOLINT(*-no-int-to-ptr)
}

static inline Value value_at(uint64_t address, Tag tag) {
  return ~(uint64_t)tag << ADDRESS_BITS | address;
}

// What is not a number gives a NaN.
static inline double number_of(Value value) {
  double number;
  memcpy(&number, &value, sizeof number);
  return number;
}

static inline Value value_of(double number) {
  Value value;
  memcpy(&value, &number, sizeof value);
  return value;
}
