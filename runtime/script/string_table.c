#include "script/string_table.h"

#include <lua.h>
#include <stdbool.h>
#include <stddef.h>

// The start of the main thread's block, in LuaJIT 2.1 with 64-bit references.
typedef struct State {
  uint8_t before_phase[129];
  uint8_t phase; // of the collector
  uint32_t next_chain;
  uint8_t before_chains[112];
  const void *const *chains;
  uint32_t last_chain, count;
} State;

enum {
  PHASE_SWEEPING_STRINGS = 3
};

// NULL if the layout is not the one above.
static const State *state;

void string_table_open(lua_State *lua) {
  const State *supposed = (const State *)(const void *)lua;
  uint32_t before = supposed->count;
  lua_pushliteral(lua, "a new string");
  lua_pushliteral(lua, "and another");
  lua_pushliteral(lua, "and another");
  lua_pop(lua, 3);
  uint32_t chains = supposed->last_chain + 1;
  bool is_known =
      supposed->count == before + 2 && chains >= supposed->count && (chains & (chains - 1)) == 0;
  state = is_known ? supposed : NULL;
}

uint32_t string_table_count(void) {
  return state ? state->count : 0;
}

void string_table_fetch_ahead(uint32_t chains) {
  if (!state || state->phase != PHASE_SWEEPING_STRINGS) {
    return;
  }
  size_t end = (size_t)state->next_chain + chains;
  for (size_t at = state->next_chain; at < end && at <= state->last_chain; at++) {
    // Fetching from nowhere, for an empty chain, would cost a search of the page tables.
    const void *first = state->chains[at];
    __builtin_prefetch(first ? first : state);
  }
}
