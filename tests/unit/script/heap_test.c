#include "script/heap.h"

#include <lua.h>

#include "script/blind_spot.h"
#include "script/layout.h"
#include "unit.h"

static const uintptr_t FOUR_GB = (uintptr_t)1 << 32;

static lua_State *lua;

static const Node *push_table(int keys) {
  lua_createtable(lua, 0, keys);
  const Table *table = lua_topointer(lua, -1);
  return table->nodes;
}

static bool is_touched(uintptr_t start, size_t size) {
  return blind_spot_touches((const void *)start, size); // NOLINT(*-no-int-to-ptr)
}

TEST(the_blind_spot_repeats_the_shared_nil_every_four_gigabytes) {
  uintptr_t shared_nil = (uintptr_t)push_table(0);
  assert_true(is_touched(shared_nil + FOUR_GB, sizeof(Node)));
  assert_true(is_touched(shared_nil - 3 * FOUR_GB - 100000, 100000 + sizeof(Node)));
  assert_false(is_touched(shared_nil + FOUR_GB - 100000, 50000));
  assert_false(is_touched(shared_nil + FOUR_GB + 100000, 50000));
  // Or no block of 4 GB could ever be placed.
  assert_false(is_touched(shared_nil + FOUR_GB / 2, FOUR_GB));
}

// Puts the blind spot a little way ahead of the allocator, whichever way that goes, and fills on.
static void assert_tables_pass_over_it(int keys, int count) {
  uintptr_t first = (uintptr_t)push_table(keys), last = first;
  for (int made = 0; made < count; made++) {
    last = (uintptr_t)push_table(keys);
  }
  size_t size = (size_t)keys * sizeof(Node);
  blind_spot_set(last + (last - first) + FOUR_GB, 4 * size);
  for (int made = 0; made < 3 * count; made++) {
    assert_false(blind_spot_touches(push_table(keys), size));
  }
  lua_settop(lua, 0);
}

TEST(no_small_table_is_put_in_the_blind_spot) {
  assert_tables_pass_over_it(32, 200);
}

TEST(no_large_table_is_put_in_the_blind_spot) {
  assert_tables_pass_over_it(64, 8);
}

int main(void) {
  lua = heap_new_state();
  lua_gc(lua, LUA_GCSTOP, 0);
  lua_checkstack(lua, 1000);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_blind_spot_repeats_the_shared_nil_every_four_gigabytes),
      cmocka_unit_test(no_small_table_is_put_in_the_blind_spot),
      cmocka_unit_test(no_large_table_is_put_in_the_blind_spot),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
