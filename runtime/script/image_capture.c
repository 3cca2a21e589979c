// An earlier piece is shared if every holder in it is reached, and is as it was. What is unchanged
// in the others goes into pieces apart from what is new or has changed. So holders that never
// change gather in pieces that last.
#include "script/image_capture.h"

#include <lauxlib.h>

#include "script/image_record.h"
#include "script/value_set.h"

enum {
  PIECE_LENGTH = 512, // in values; a piece ends with the record that reaches this
};

// The arguments, and then the results.
enum {
  EARLIER = 1,
  FLAT,
  DEEP,
  STOPS,
  FOLLOWS,
  PIECES,
  OTHERS,
};

typedef struct EarlierRecord {
  const Record *record;
  bool is_still_true;
} EarlierRecord;

typedef struct Holder {
  Value value;
  uint32_t earlier; // its place among the earlier records, from 1; or 0
} Holder;

// Its room is kept from one capture to the next.
static struct {
  ValueSet values; // marked once they are met, and numbered as a Holder is
  LIST(EarlierRecord) earlier;
  LIST(Holder) queue;
  ValueList changed, unchanged; // records that have yet to go in a piece
  int piece_count, other_count;
  bool was_collected;
} walk;

static void begin(lua_State *lua) {
  value_set_clear(&walk.values);
  walk.earlier.count = walk.queue.count = walk.changed.count = walk.unchanged.count = 0;
  walk.piece_count = walk.other_count = 0;
  walk.was_collected = false;
  const Table *piece;
  for (int place = 1; (piece = piece_in(lua, EARLIER, place)); place++) {
    FOR_RECORDS_OF(record, piece) {
      LIST_PUSH(walk.earlier, (EarlierRecord){.record = record});
      value_set_add(&walk.values, record->holder)->number = (uint32_t)walk.earlier.count;
    }
  }
}

// The watchdog may collect while Lua runs, and free what was met in a weak table.
static bool is_followed(lua_State *lua, Value closure) {
  lua_pushvalue(lua, FOLLOWS);
  record_push_value(lua, closure);
  lua_call(lua, 1, 1);
  bool answer = lua_toboolean(lua, -1);
  lua_pop(lua, 1);
  walk.was_collected = lua_gc(lua, LUA_GCISRUNNING, 0);
  return answer;
}

static inline void meet(lua_State *lua, Value value) {
  if (!is_collectable(value) || tag_of(value) == TAG_STRING) {
    return;
  }
  Member *member = value_set_add(&walk.values, value);
  if (member->is_marked || walk.was_collected) {
    return;
  }
  member->is_marked = true;
  bool is_holder = is_table(value) || member->number > 0 ||
                   (tag_of(value) == TAG_FUNCTION && is_followed(lua, value));
  if (is_holder) {
    LIST_PUSH(walk.queue, (Holder){value, member->number});
  } else {
    record_push_value(lua, value);
    lua_rawseti(lua, OTHERS, ++walk.other_count);
  }
}

static void meet_contents(lua_State *lua, const Record *record) {
  size_t count = record_length(record) - RECORD_HEAD;
  meet(lua, record->fallback);
  for (size_t at = 0; at < count; at++) {
    meet(lua, record->contents[at]);
  }
}

// A record of an argument, which lasts until the next is written.
static const Record *read_argument(lua_State *lua, int index) {
  const Record *record =
      record_append(lua, &walk.changed, value_at((uintptr_t)lua_topointer(lua, index), TAG_TABLE));
  walk.changed.count = 0;
  return record;
}

static void mark_stops(lua_State *lua) {
  const Record *stops = read_argument(lua, STOPS);
  for (size_t at = 0; at < record_length(stops) - RECORD_HEAD; at++) {
    if (is_table(stops->contents[at])) {
      value_set_add(&walk.values, stops->contents[at])->is_marked = true;
    }
  }
}

static void make_piece(lua_State *lua, ValueList *records, size_t least_length) {
  if (records->count >= least_length) {
    piece_push(lua, records->items, records->count);
    lua_rawseti(lua, PIECES, ++walk.piece_count);
    records->count = 0;
  }
}

static void copy(lua_State *lua, Holder holder, bool is_deep) {
  const Record *record = record_append(lua, &walk.changed, holder.value);
  if (is_deep) {
    meet_contents(lua, record);
  }
  EarlierRecord *earlier = holder.earlier ? &walk.earlier.items[holder.earlier - 1] : NULL;
  if (earlier && records_match(record, earlier->record)) {
    earlier->is_still_true = true;
    walk.changed.count -= record_length(record);
  } else if (!walk.was_collected) {
    make_piece(lua, &walk.changed, PIECE_LENGTH);
  }
}

static void copy_queue(lua_State *lua, size_t flat_count) {
  enum {
    AHEAD = 4 // holders lie all over the heap, so each is fetched early, and then its contents
  };
  for (size_t at = 0; at < walk.queue.count && !walk.was_collected; at++) {
    if (at + AHEAD + AHEAD < walk.queue.count) {
      __builtin_prefetch(table_in(walk.queue.items[at + AHEAD + AHEAD].value));
      Value soon = walk.queue.items[at + AHEAD].value;
      __builtin_prefetch(is_table(soon) ? table_in(soon)->nodes : NULL);
    }
    copy(lua, walk.queue.items[at], at >= flat_count);
  }
}

static void keep_unchanged(lua_State *lua, const EarlierRecord *earlier, size_t count) {
  for (size_t at = 0; at < count; at++) {
    if (earlier[at].is_still_true) {
      size_t length = record_length(earlier[at].record);
      LIST_RESERVE(walk.unchanged, walk.unchanged.count + length);
      memcpy(walk.unchanged.items + walk.unchanged.count, earlier[at].record,
             length * sizeof(Value));
      walk.unchanged.count += length;
      make_piece(lua, &walk.unchanged, PIECE_LENGTH);
    }
  }
}

static void share_earlier_pieces(lua_State *lua) {
  const EarlierRecord *earlier = walk.earlier.items;
  const Table *piece;
  for (int place = 1; (piece = piece_in(lua, EARLIER, place)); place++) {
    size_t count = 0;
    bool is_all_true = true;
    FOR_RECORDS_OF(record, piece) {
      is_all_true &= earlier[count++].is_still_true;
    }
    if (is_all_true) {
      lua_rawgeti(lua, EARLIER, place);
      lua_rawseti(lua, PIECES, ++walk.piece_count);
    } else {
      keep_unchanged(lua, earlier, count);
    }
    earlier += count;
  }
}

int image_capture(lua_State *lua) {
  lua_settop(lua, FOLLOWS);
  lua_newtable(lua);
  lua_newtable(lua);
  begin(lua);
  meet_contents(lua, read_argument(lua, FLAT));
  size_t flat_count = walk.queue.count;
  meet_contents(lua, read_argument(lua, DEEP));
  mark_stops(lua);
  copy_queue(lua, flat_count);
  if (walk.was_collected) {
    return 0;
  }
  make_piece(lua, &walk.changed, 1);
  share_earlier_pieces(lua);
  make_piece(lua, &walk.unchanged, 1);
  return 2;
}
