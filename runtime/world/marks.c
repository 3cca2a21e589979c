#include "world/marks.h"

#include <string.h>

#include "world/internal.h"

// Whether any of the eight marks from here has the reader's bit.
static bool any_has_mark(const uint16_t *marks, MarkReader reader) {
  uint64_t words[2];
  memcpy(words, marks, sizeof words);
  return ((words[0] | words[1]) & (0x0001000100010001U * reader)) != 0;
}

static uint32_t list_block(World *world, uint32_t block, MarkReader reader, uint32_t count) {
  for (uint32_t first = block * BLOCK_SLOTS; first < (block + 1) * BLOCK_SLOTS; first += 8) {
    if (!any_has_mark(world->marks + first, reader)) {
      continue;
    }
    for (uint32_t slot = first; slot < first + 8; slot++) {
      world->taken[count] = slot;
      count += (world->marks[slot] & reader) != 0;
    }
  }
  return count;
}

static uint32_t list_marked(World *world, MarkReader reader) {
  uint32_t count = 0;
  uint32_t blocks = block_count(world->slot_count);
  for (uint32_t first = 0; first < blocks; first += 8) {
    if (!any_has_mark(world->block_marks + first, reader)) {
      continue;
    }
    for (uint32_t block = first; block < first + 8; block++) {
      if (take_block_mark(world, block, reader)) {
        count = list_block(world, block, reader, count);
      }
    }
  }
  return count;
}

// Appends the children of everything on the list. The reader's bit says "listed already".
static uint32_t list_descendants(World *world, MarkReader reader, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    uint32_t child = world->family[world->taken[i]].first_child;
    for (; child; child = world->family[child].next_sibling) {
      if (!(world->marks[child] & reader)) {
        world->marks[child] |= reader;
        world->taken[count++] = child;
      }
    }
  }
  return count;
}

SlotList world_take_marks(World *world, MarkReader reader) {
  if (!world_has_marks(world, reader)) {
    return (SlotList){world->taken, 0};
  }
  *world->any_marks &= (uint16_t)~reader;
  uint32_t count = list_descendants(world, reader, list_marked(world, reader));
  for (uint32_t i = 0; i < count; i++) {
    world->marks[world->taken[i]] &= (uint16_t)~reader;
  }
  return (SlotList){world->taken, count};
}
