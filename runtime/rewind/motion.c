#include "rewind/motion.h"

#include <string.h>

#include "base/memory.h"
#include "world/marks.h"
#include "world/transform.h"

enum {
  CHANNEL_COUNT = 10,
  FIRST_RATE_CHANNEL = 6
};

// An object's values when they were last logged or accepted.
typedef struct Shadow {
  uint32_t generation; // of the object that it describes
  bool is_listed;
  float values[CHANNEL_COUNT];
} Shadow;

struct RewindMotion {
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

static void shadow_as_it_is(RewindMotion *motion, uint32_t slot) {
  float *channels[CHANNEL_COUNT];
  find_channels(motion->world, slot, channels);
  Shadow *shadow = &motion->shadows[slot];
  *shadow = (Shadow){.generation = motion->world->issued[slot]};
  for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
    shadow->values[channel] = *channels[channel];
  }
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

void rewind_motion_destroy(RewindMotion *motion) {
  memory_free(motion->shadows);
  LIST_FREE(motion->changed);
  memory_free(motion);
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

// The slot may have passed to another object by the time that its record is undone.
static uint8_t generation_check(const World *world, uint32_t slot) {
  return (uint8_t)world->issued[slot];
}

// A record is the old values that differ, which those are, and whose they are.
static bool push_object(RewindMotion *motion, RewindLog *log, uint32_t slot) {
  float *channels[CHANNEL_COUNT];
  find_channels(motion->world, slot, channels);
  float old[CHANNEL_COUNT];
  size_t count = 0;
  uint32_t mask = 0;
  for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
    float value = motion->shadows[slot].values[channel];
    if (bits_of(value) != bits_of(*channels[channel])) {
      old[count++] = value;
      mask |= 1U << channel;
    }
  }
  if (mask) {
    uint8_t check = generation_check(motion->world, slot);
    rewind_log_push(log, old, count * sizeof *old);
    rewind_log_push_count(log, mask);
    rewind_log_push(log, &check, sizeof check);
    rewind_log_push_count(log, slot);
  }
  return mask != 0;
}

uint32_t rewind_motion_push(RewindMotion *motion, RewindLog *log) {
  rewind_motion_notice(motion);
  const World *world = motion->world;
  uint32_t pushed = 0;
  for (size_t i = 0; i < motion->changed.count; i++) {
    uint32_t slot = motion->changed.items[i];
    uint64_t number = world->spawn_number[slot];
    if (number != 0 && number <= motion->known_spawns &&
        !world_has_flag(world, slot, OBJECT_IGNORES_REWIND)) {
      pushed += push_object(motion, log, slot);
    }
  }
  rewind_motion_accept(motion);
  return pushed;
}

static void pop_object(World *world, RewindLog *log) {
  uint32_t slot = rewind_log_pop_count(log);
  uint8_t check;
  rewind_log_pop(log, &check, sizeof check);
  uint32_t mask = rewind_log_pop_count(log);
  bool applies = world->spawn_number[slot] != 0 && check == generation_check(world, slot) &&
                 !world_has_flag(world, slot, OBJECT_IGNORES_REWIND);
  float *channels[CHANNEL_COUNT];
  find_channels(world, slot, channels);
  for (int channel = CHANNEL_COUNT - 1; channel >= 0; channel--) {
    float unused;
    if (mask & (1U << channel)) {
      rewind_log_pop(log, applies ? channels[channel] : &unused, sizeof unused);
    }
  }
  world_mark(world, slot);
}

void rewind_motion_pop(RewindMotion *motion, RewindLog *log, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    pop_object(motion->world, log);
  }
}
