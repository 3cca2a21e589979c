#include "script/deep_stacks.h"

#include <lua.h>

#include "script/layout.h"

enum {
  SPARE_SLOTS = 4 * LUA_MINSTACK // more than LuaJIT adds for an overflow's message
};

static const char handlers_key[] = "_VMEVENTS";

static const Table *registry;
static size_t deep_count;

void deep_stacks_watch(lua_State *lua) {
  registry = lua && layout_is_known(lua) ? lua_topointer(lua, LUA_REGISTRYINDEX) : NULL;
}

static bool is_full_size(size_t bytes) {
  size_t slots = bytes / sizeof(Value);
  return slots >= LUAI_MAXSTACK && slots <= LUAI_MAXSTACK + SPARE_SLOTS;
}

static bool is_handlers_key(Value key) {
  const String *text = (const void *)table_in(key);
  return tag_of(key) == TAG_STRING && text->length == sizeof handlers_key - 1 &&
         memcmp(text->bytes, handlers_key, text->length) == 0;
}

// Lua's API cannot be used while a stack is being moved.
static void remove_handlers(void) {
  for (size_t at = 0; registry && at <= registry->node_mask; at++) {
    Node *node = (Node *)&registry->nodes[at];
    if (node->value != nil && is_handlers_key(node->key)) {
      node->value = nil;
    }
  }
}

void deep_stacks_note(size_t old_size, size_t new_size) {
  deep_count -= is_full_size(old_size);
  if (is_full_size(new_size)) {
    deep_count++;
    remove_handlers();
  }
}

bool deep_stacks_exist(void) {
  return deep_count > 0;
}
