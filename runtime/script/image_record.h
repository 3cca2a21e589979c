// A record is what one holder had in it: a table's contents, or a function's upvalues.
//
// Records lie end to end in pieces. A piece is the array of a Lua table that never changes, so the
// collector keeps all that it refers to, and any number of images can share it.
#pragma once

#include "base/memory.h"
#include "script/layout.h"

// The items follow, from a table's index 0 or a function's first upvalue. Then keys and values take
// turns. The counts are Lua's numbers.
typedef struct Record {
  Value holder;
  Value fallback; // a table's metatable, or the table that a function has its globals in
  Value item_count, pair_count;
  Value contents[];
} Record;

typedef LIST(Value) ValueList;

enum {
  RECORD_HEAD = sizeof(Record) / sizeof(Value)
};

// In values.
static inline size_t record_length(const Record *record) {
  return RECORD_HEAD + (size_t)(number_of(record->item_count) + 2 * number_of(record->pair_count));
}

static inline const Record *record_at(const Value *start) {
  return (const Record *)start;
}

static inline bool records_match(const Record *a, const Record *b) {
  return a->item_count == b->item_count && a->pair_count == b->pair_count &&
         memcmp(a, b, record_length(a) * sizeof(Value)) == 0;
}

// Adds a record of the holder as it is now. Valid until the list next grows.
const Record *record_append(struct lua_State *lua, ValueList *list, Value holder);

// Makes the holder as the record has it.
void record_put_back(struct lua_State *lua, const Record *record);

// Pushes a new piece with these whole records.
void piece_push(struct lua_State *lua, const Value *records, size_t length);

// The piece at this place, from 1, in the list at `index` on the stack. NULL after the last.
const Table *piece_in(struct lua_State *lua, int index, int place);

// The record after this one, or the first after NULL. NULL after the last.
static inline const Record *piece_next(const Table *piece, const Record *record) {
  const Value *start = record ? &record->holder + record_length(record) : piece->array + 1;
  return start < piece->array + piece->array_size && *start != nil ? record_at(start) : NULL;
}

#define FOR_RECORDS_OF(record, piece)                                                              \
  for (const Record *(record) = piece_next(piece, NULL); record;                                   \
       (record) = piece_next(piece, record))

// Pushes a value that is known to be alive.
void record_push_value(struct lua_State *lua, Value value);

// Call it once. The functions here may then be used by any C function that is given the
// RECORD_UPVALUES that it pushes as its own.
void record_push_upvalues(struct lua_State *lua);

enum {
  RECORD_UPVALUES = 2
};
