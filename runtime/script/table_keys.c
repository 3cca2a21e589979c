#include "script/table_keys.h"

#include <lua.h>
#include <math.h>
#include <stdint.h>

#include "script/layout.h"

// NULL if the layout is not known.
static const Table *tray;

// Compiled code has just stored it, and then its tag into the upper half. Reading it whole would
// wait for both stores to reach the cache.
static const Table *table_on_tray(void) {
  const volatile uint32_t *halves = (const volatile uint32_t *)&tray->array[1];
  return table_in(halves[0] | (Value)halves[1] << 32);
}

static size_t count_in_array(const Table *table) {
  size_t count = 0;
  for (size_t at = 0; at < table->array_size; at++) {
    count += table->array[at] != nil;
  }
  return count;
}

static size_t count_in_nodes(const Table *table) {
  size_t count = 0;
  for (size_t at = 0; at <= table->node_mask; at++) {
    count += table->nodes[at].value != nil;
  }
  return count;
}

double table_keys_count(void) {
  if (!tray) {
    return TABLE_KEYS_UNKNOWN;
  }
  const Table *table = table_on_tray();
  return (double)(count_in_array(table) + count_in_nodes(table));
}

// Part of a sequence may lie in the nodes, and the answer must not depend on that.
static bool is_sequence(const Table *table) {
  size_t count = 0;
  double highest = 0;
  for (size_t at = 0; at <= table->node_mask; at++) {
    if (table->nodes[at].value != nil) {
      double key = number_of(table->nodes[at].key);
      if (!(key >= 1 && key <= INT32_MAX && key == (int32_t)key)) {
        return false;
      }
      highest = key > highest ? key : highest;
      count++;
    }
  }
  size_t end = table->array_size;
  if (end > 0 && table->array[0] != nil) {
    return false;
  }
  while (end > 1 && table->array[end - 1] == nil) {
    end--;
  }
  for (size_t at = 1; at < end; at++) {
    if (table->array[at] == nil) {
      return false;
    }
  }
  return count == 0 || highest == (double)(count + (end > 0 ? end - 1 : 0));
}

// The last step of SplitMix64. Every bit of the key reaches every bit of the result.
static uint64_t mix(Value key) {
  key += UINT64_C(0x9e3779b97f4a7c15);
  key = (key ^ (key >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
  key = (key ^ (key >> 27)) * UINT64_C(0x94d049bb133111eb);
  return key ^ (key >> 31);
}

// An exponent that is neither the least nor the greatest makes an ordinary positive double.
static double as_positive_number(uint64_t hash) {
  return number_of((hash >> 2) + (UINT64_C(1) << 60));
}

double table_keys_fingerprint(void) {
  if (!tray) {
    return TABLE_KEYS_UNKNOWN;
  }
  const Table *table = table_on_tray();
  if (is_sequence(table)) {
    return TABLE_KEYS_SEQUENCE;
  }
  uint64_t sum = 0;
  for (uint32_t at = 0; at < table->array_size; at++) {
    sum += table->array[at] != nil ? mix(value_of(at)) : 0;
  }
  for (size_t at = 0; at <= table->node_mask; at++) {
    sum += table->nodes[at].value != nil ? mix(table->nodes[at].key) : 0;
  }
  return as_positive_number(sum);
}

// `budget` is how many more slots may be looked at, and is negative if that was too few.
static uint64_t hash_contents(Value value, int64_t *budget) {
  const Table *table = table_in(value);
  if (!is_table(value) || table->metatable) {
    return mix(value);
  }
  *budget -= (int64_t)table->array_size + table->node_mask + 1;
  uint64_t sum = 0;
  for (uint32_t at = 0; *budget >= 0 && at < table->array_size; at++) {
    if (table->array[at] != nil) {
      sum += mix(value_of(at) ^ hash_contents(table->array[at], budget));
    }
  }
  for (size_t at = 0; *budget >= 0 && at <= table->node_mask; at++) {
    if (table->nodes[at].value != nil) {
      sum += mix(table->nodes[at].key ^ hash_contents(table->nodes[at].value, budget));
    }
  }
  return mix(~sum);
}

double table_keys_contents(void) {
  int64_t budget = 512;
  uint64_t hash = tray ? hash_contents(tray->array[1], &budget) : 0;
  return tray && budget >= 0 ? as_positive_number(hash) : TABLE_KEYS_UNKNOWN;
}

// What is not a table counts as 0.
static uint64_t hash_layout(Value value, int depth) {
  if (depth == 0 || !is_table(value)) {
    return 0;
  }
  const Table *table = table_in(value);
  uint64_t sum = 1;
  for (uint32_t at = 0; at < table->array_size; at++) {
    sum += table->array[at] != nil ? mix(value_of(at)) : 0;
  }
  for (size_t at = 0; at <= table->node_mask; at++) {
    if (table->nodes[at].value != nil) {
      sum += mix(table->nodes[at].key ^ hash_layout(table->nodes[at].value, depth - 1));
    }
  }
  return mix(sum);
}

double table_keys_layout(int depth) {
  return tray ? as_positive_number(hash_layout(tray->array[1], depth)) : TABLE_KEYS_UNKNOWN;
}

double table_keys_next_index(double index) {
  if (!tray) {
    return TABLE_KEYS_UNKNOWN;
  }
  const Table *table = table_on_tray();
  size_t first = index >= 0 && index < table->array_size ? (size_t)index + 1 : table->array_size;
  for (size_t at = first; at < table->array_size; at++) {
    if (table->array[at] != nil) {
      return (double)at;
    }
  }
  double least = 0;
  for (size_t at = 0; at <= table->node_mask; at++) {
    double key = number_of(table->nodes[at].key);
    bool is_later = table->nodes[at].value != nil && key > index && key == floor(key);
    least = is_later && (least == 0 || key < least) ? key : least;
  }
  return least;
}

ptrdiff_t table_keys_count_of(const void *table) {
  return tray ? (ptrdiff_t)(count_in_array(table) + count_in_nodes(table)) : TABLE_KEYS_UNKNOWN;
}

size_t table_keys_list(const void *pointer, uint64_t *keys, size_t most) {
  const Table *table = pointer;
  // Each slot is copied, and kept only if it is in use: a branch on that could not be predicted.
  size_t count = 0;
  for (uint32_t at = 0; at < table->array_size && count <= most; at++) {
    keys[count] = value_of(at);
    count += table->array[at] != nil;
  }
  for (size_t at = 0; at <= table->node_mask && count <= most; at++) {
    keys[count] = table->nodes[at].key;
    count += table->nodes[at].value != nil;
  }
  return count;
}

static uint64_t add_to_print(uint64_t print, uint64_t bits) {
  print = (print ^ bits) * UINT64_C(0x9e3779b97f4a7c15);
  return print ^ (print >> 32);
}

static uint64_t print_of(const Table *table) {
  uint64_t print = add_to_print(table->array_size, table->metatable);
  for (uint32_t at = 0; at < table->array_size; at++) {
    print = add_to_print(print, table->array[at]);
  }
  for (size_t at = 0; at <= table->node_mask; at++) {
    print = add_to_print(add_to_print(print, table->nodes[at].key), table->nodes[at].value);
  }
  return print;
}

uint32_t table_keys_find_changed(uint64_t *prints, uint32_t count, uint32_t *changed) {
  const Table *list = tray ? table_on_tray() : NULL;
  uint32_t found = 0;
  for (uint32_t at = 1; at <= count; at++) {
    bool is_in_reach = list && at < list->array_size && is_table(list->array[at]);
    uint64_t print = is_in_reach ? print_of(table_in(list->array[at])) : ~prints[at];
    changed[found] = at;
    found += print != prints[at];
    prints[at] = print;
  }
  return found;
}

void table_keys_open(lua_State *lua) {
  bool is_known = layout_is_known(lua);
  lua_createtable(lua, 1, 0);
  tray = is_known ? lua_topointer(lua, -1) : NULL;
}
