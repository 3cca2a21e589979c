#include "rewind/motion.h"

#include <string.h>

#include "base/memory.h"
#include "world/marks.h"
#include "world/transform.h"

enum {
  CHANNEL_COUNT = REWIND_MOTION_SERIES,
  FIRST_RATE_CHANNEL = 6
};

// An object's values when they were last logged or accepted.
typedef struct Shadow {
  uint32_t generation; // of the object that it describes
  bool is_listed;
  float values[CHANNEL_COUNT];
} Shadow;

// The old values of one channel that are about to be pushed.
typedef struct Changes {
  LIST(uint32_t) slots;
  LIST(uint64_t) values;
} Changes;

struct RewindMotion {
  Changes changes[CHANNEL_COUNT];
  World *world;
  Shadow *shadows;
  LIST(uint32_t) changed;
  uint64_t known_spawns;
};

static void find_channels(World *world, uint32_t slot, float *channels[CHANNEL_COUNT]) {
  Float3 *position = &world->position[slot];
  Float3 *scale = &world->scale[slot];
  Float3 *velocity = &world->velocity[slot];
  float *all[CHANNEL_COUNT] = {
      &position->x, &position->y, &position->z, &world->angle[slot], &scale->x,
      &scale->y,    &velocity->x, &velocity->y, &velocity->z,        &world->spin[slot],
  };
  memcpy(channels, all, sizeof all);
}

static Shadow shadow_of(const World *world, uint32_t slot) {
  Float3 position = world->position[slot];
  Float3 scale = world->scale[slot];
  Float3 velocity = world->velocity[slot];
  return (Shadow){
      .generation = world->issued[slot],
      .values = {position.x, position.y, position.z, world->angle[slot], scale.x, scale.y,
                 velocity.x, velocity.y, velocity.z, world->spin[slot]},
  };
}

static void shadow_as_it_is(RewindMotion *motion, uint32_t slot) {
  motion->shadows[slot] = shadow_of(motion->world, slot);
}

static void shadow_as_it_lay(RewindMotion *motion, uint32_t slot) {
  Placement was = motion->world->previous[slot];
  motion->shadows[slot] = (Shadow){
      .generation = motion->world->issued[slot],
      .is_listed = motion->shadows[slot].is_listed,
      .values = {was.position.x, was.position.y, was.position.z, was.angle, was.scale_x,
                 was.scale_y},
  };
}

static bool is_moving(World *world, uint32_t slot) {
  float *channels[CHANNEL_COUNT];
  find_channels(world, slot, channels);
  for (int channel = FIRST_RATE_CHANNEL; channel < CHANNEL_COUNT; channel++) {
    if (*channels[channel] != 0) {
      return true;
    }
  }
  return false;
}

static void forget(RewindMotion *motion) {
  memset(motion->shadows, 0, motion->world->slot_count * sizeof *motion->shadows);
  motion->changed.count = 0;
}

void rewind_motion_restart(RewindMotion *motion) {
  World *world = motion->world;
  forget(motion);
  motion->known_spawns = world->spawn_count;
  world_take_marks(world, MARK_REWIND);
  world_begin_tick(world);
  for (uint32_t slot = 1; slot < world->slot_count; slot++) {
    if (is_moving(world, slot)) {
      shadow_as_it_is(motion, slot);
    }
  }
}

RewindMotion *rewind_motion_create(World *world) {
  RewindMotion *motion = memory_new(1, sizeof *motion);
  motion->world = world;
  motion->shadows = world_new_column(world, sizeof *motion->shadows);
  rewind_motion_restart(motion);
  return motion;
}

void rewind_motion_save(const RewindMotion *motion, Snapshot *snapshot) {
  snapshot_write(snapshot, &motion->known_spawns, sizeof motion->known_spawns);
  snapshot_write(snapshot, motion->shadows, motion->world->slot_peak * sizeof *motion->shadows);
  SNAPSHOT_WRITE_LIST(snapshot, motion->changed);
}

void rewind_motion_load(RewindMotion *motion, Snapshot *snapshot) {
  forget(motion);
  snapshot_read(snapshot, &motion->known_spawns);
  snapshot_read(snapshot, motion->shadows);
  SNAPSHOT_READ_LIST(snapshot, motion->changed);
}

void rewind_motion_notice(RewindMotion *motion) {
  SlotList marked = world_take_marks(motion->world, MARK_REWIND);
  for (uint32_t i = 0; i < marked.count; i++) {
    uint32_t slot = marked.slots[i];
    if (motion->shadows[slot].generation != motion->world->issued[slot]) {
      shadow_as_it_lay(motion, slot);
    }
    if (!motion->shadows[slot].is_listed) {
      motion->shadows[slot].is_listed = true;
      LIST_PUSH(motion->changed, slot);
    }
  }
}

void rewind_motion_accept(RewindMotion *motion) {
  rewind_motion_notice(motion);
  for (size_t i = 0; i < motion->changed.count; i++) {
    shadow_as_it_is(motion, motion->changed.items[i]);
  }
  motion->changed.count = 0;
  motion->known_spawns = motion->world->spawn_count;
}

static uint32_t bits_of(float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

static bool is_logged(const World *world, uint32_t slot, uint64_t known_spawns) {
  uint64_t number = world->spawn_number[slot];
  return number != 0 && number <= known_spawns &&
         !world_has_flag(world, slot, OBJECT_IGNORES_REWIND);
}

static void gather_changes(RewindMotion *motion, uint32_t slot, const Shadow *now) {
  for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
    uint32_t old = bits_of(motion->shadows[slot].values[channel]);
    if (old != bits_of(now->values[channel])) {
      LIST_PUSH(motion->changes[channel].slots, slot);
      LIST_PUSH(motion->changes[channel].values, old);
    }
  }
}

// A record is a column for each channel that has changed, and then the last spawn number: a slot
// may have passed to a newer object by the time that it is undone.
uint32_t rewind_motion_push(RewindMotion *motion, RewindLog *log) {
  rewind_motion_notice(motion);
  for (size_t i = 0; i < motion->changed.count; i++) {
    uint32_t slot = motion->changed.items[i];
    Shadow now = shadow_of(motion->world, slot);
    if (is_logged(motion->world, slot, motion->known_spawns)) {
      gather_changes(motion, slot, &now);
    }
    motion->shadows[slot] = now;
  }

  uint32_t mask = 0;
  for (uint32_t channel = 0; channel < CHANNEL_COUNT; channel++) {
    Changes *changes = &motion->changes[channel];
    if (changes->slots.count > 0) {
      RewindColumn column = {changes->slots.items, changes->values.items,
                             (uint32_t)changes->slots.count};
      rewind_log_push_column(log, channel, &column);
      mask |= 1U << channel;
    }
    changes->slots.count = changes->values.count = 0;
  }
  if (mask) {
    rewind_log_push_number(log, (double)motion->known_spawns);
  }
  motion->changed.count = 0;
  motion->known_spawns = motion->world->spawn_count;
  return mask;
}

static void put_back(World *world, int channel, const RewindColumn *column, uint64_t known_spawns) {
  for (uint32_t i = 0; i < column->count; i++) {
    uint32_t slot = column->slots[i];
    if (is_logged(world, slot, known_spawns)) {
      float *channels[CHANNEL_COUNT];
      find_channels(world, slot, channels);
      uint32_t bits = (uint32_t)column->values[i];
      memcpy(channels[channel], &bits, sizeof bits);
      world_mark(world, slot);
    }
  }
}

void rewind_motion_pop(RewindMotion *motion, RewindLog *log, uint32_t mask) {
  uint64_t known_spawns = (uint64_t)rewind_log_pop_number(log);
  for (int channel = CHANNEL_COUNT - 1; channel >= 0; channel--) {
    if (mask & (1U << channel)) {
      put_back(motion->world, channel, rewind_log_pop_column(log, (uint32_t)channel), known_spawns);
    }
  }
}
