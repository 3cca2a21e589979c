// Seeded random play, in which the real history must match the model bit for bit.
#include "model.h"

#include "base/memory.h"
#include "base/random.h"
#include "recall/history.h"
#include "unit.h"
#include "world/marks.h"

enum {
  OBJECTS = 3,
  TICKS = 1500,
  REWIND_REACH = 90
};

typedef enum Gait {
  GAIT_REST,
  GAIT_LINE,
  GAIT_CURVE,
  GAIT_NOISE,
  GAIT_STUTTER,
  GAITS
} Gait;

typedef struct Actor {
  uint32_t slot;
  bool is_attached;
  Gait gait;
  Model model;
} Actor;

typedef struct Cast {
  Actor actors[OBJECTS];
} Cast;

typedef struct Trial {
  Random random;
  World *world;
  History *history;
  Cast cast;
  Cast *past; // a ring, by tick
  int tick, rewindable;
} Trial;

static bool one_in(Trial *trial, uint32_t count) {
  return random_below(&trial->random, count) == 0;
}

static float spread(Trial *trial, double size) {
  return (float)random_between(&trial->random, -size, size);
}

static void write_to_store(Trial *trial, const Actor *actor) {
  trial->world->position[actor->slot] = actor->model.now.position;
  trial->world->angle[actor->slot] = actor->model.now.angle;
  trial->world->velocity[actor->slot] = actor->model.now.velocity;
  trial->world->spin[actor->slot] = actor->model.now.spin;
  world_mark(trial->world, actor->slot);
}

static void attach(Trial *trial, Actor *actor) {
  Model *model = &actor->model;
  model->settings = (HistorySettings){
      .max_ticks = (int32_t)random_below(&trial->random, MODEL_ROOM - 4),
      .max_samples = one_in(trial, 3) ? 1 + (int32_t)random_below(&trial->random, 90) : 9999,
      .interval = one_in(trial, 3) ? 1 + (int32_t)random_below(&trial->random, 9) : 1,
      .min_distance = one_in(trial, 4) ? 12 : 0,
  };
  model->samples[0] = model->now;
  model->count = 1;
  model->speed = 0;
  write_to_store(trial, actor);
  history_attach(trial->history, actor->slot, &model->settings);
  history_take_first_samples(trial->history);
  actor->is_attached = true;
}

static void stop(Trial *trial, Actor *actor) {
  RecallEnd end;
  assert_true(history_stop_recall(trial->history, actor->slot, true, &end));
  assert_near(end.seconds * WORLD_TICKS_PER_SECOND, model_stop(&actor->model), 1e-6);
  assert_memory_equal(&trial->world->velocity[actor->slot], &actor->model.now.velocity,
                      sizeof(Float3));
  assert_near(trial->world->spin[actor->slot], actor->model.now.spin, 0);
}

static void maybe_interfere(Trial *trial, Actor *actor) {
  static const double speeds[] = {1, 1, 1, 2, 7, 0.25, 1.5, 1000};
  Model *model = &actor->model;
  if (!actor->is_attached) {
    attach(trial, actor);
  } else if (one_in(trial, 900)) {
    history_detach(trial->history, actor->slot);
    attach(trial, actor);
  } else if (model->speed > 0) {
    if (one_in(trial, 25)) {
      stop(trial, actor);
    }
  } else if (one_in(trial, 120)) {
    double speed = speeds[random_below(&trial->random, 8)];
    assert_int_equal(history_start_recall(trial->history, actor->slot, speed),
                     model_start(model, speed));
  } else if (one_in(trial, 700)) {
    history_clear(trial->history, actor->slot);
    model_sample_present(model);
    model->samples[0] = *model_newest(model);
    model->count = 1;
  }
}

static bool move(Trial *trial, Actor *actor) {
  if (one_in(trial, 40)) {
    actor->gait = (Gait)random_below(&trial->random, GAITS);
  }
  if (actor->gait == GAIT_REST || (actor->gait == GAIT_STUTTER && one_in(trial, 2))) {
    return false;
  }
  Moment *now = &actor->model.now;
  if (actor->gait == GAIT_CURVE) {
    now->velocity.y = (float)(200 * sin(trial->tick * 0.07));
  } else if (actor->gait == GAIT_NOISE) {
    now->velocity = (Float3){spread(trial, 500), spread(trial, 500), spread(trial, 5)};
    now->spin = spread(trial, 50);
  }
  now->position.x += now->velocity.x / 60;
  now->position.y += now->velocity.y / 60;
  now->position.z += now->velocity.z / 60;
  now->angle += 0.01F + fabsf(now->spin) / 60;
  write_to_store(trial, actor);
  return true;
}

static void run_tick(Trial *trial) {
  Actor *actors = trial->cast.actors;
  for (int i = 0; i < OBJECTS; i++) {
    maybe_interfere(trial, &actors[i]);
  }
  history_begin_tick(trial->history);
  history_play(trial->history, 0);
  SlotList arrivals = history_arrivals(trial->history);
  uint32_t arrived = 0;
  for (int i = 0; i < OBJECTS; i++) {
    Model *model = &actors[i].model;
    if (model->speed == 0) {
      model_record(model, move(trial, &actors[i]));
      continue;
    }
    model_play(model);
    if (model->count == 1) {
      assert_int_equal(arrivals.slots[arrived++], actors[i].slot);
      stop(trial, &actors[i]);
    }
  }
  assert_int_equal(arrivals.count, arrived);
  history_record(trial->history, 0);
  trial->tick++;
}

static void check_path(Trial *trial, Actor *actor) {
  Model *model = &actor->model;
  bool is_past_newest = model->speed == 0 && model->now.clock > model_newest(model)->clock;
  uint32_t count;
  const PathPoint *path = history_path(trial->history, actor->slot, UINT32_MAX, &count);
  assert_int_equal(count, model->count + is_past_newest);
  for (uint32_t i = 1; i < count; i++) {
    const Moment *expected = &model->samples[count - 1 - i];
    assert_memory_equal(&path[i].position, &expected->position, sizeof(Float3));
    assert_memory_equal(&path[i].angle, &expected->angle, sizeof(float));
  }
}

static void check(Trial *trial) {
  uint64_t samples = 0;
  for (int i = 0; i < OBJECTS; i++) {
    Actor *actor = &trial->cast.actors[i];
    const World *world = trial->world;
    assert_memory_equal(&world->position[actor->slot], &actor->model.now.position, sizeof(Float3));
    assert_near(world->angle[actor->slot], actor->model.now.angle, 0);
    assert_int_equal(world_has_flag(world, actor->slot, OBJECT_RECALLING), actor->model.speed > 0);
    if (actor->is_attached && one_in(trial, 20)) {
      check_path(trial, actor);
    }
    samples += (uint64_t)actor->model.count;
  }
  HistoryStats stats;
  history_stats(trial->history, &stats);
  assert_int_equal(stats.samples, samples);
}

static void maybe_rewind(Trial *trial) {
  trial->past[trial->tick % (REWIND_REACH + 1)] = trial->cast;
  trial->rewindable += trial->rewindable < REWIND_REACH;
  while (trial->rewindable > 0 && one_in(trial, 70)) {
    int ticks = 1 + (int)random_below(&trial->random, (uint32_t)trial->rewindable);
    trial->rewindable -= ticks;
    trial->tick -= ticks;
    trial->cast = trial->past[trial->tick % (REWIND_REACH + 1)];
    for (int i = 0; i < OBJECTS; i++) {
      write_to_store(trial, &trial->cast.actors[i]);
    }
    history_rewind(trial->history, ticks);
    check(trial);
  }
}

static void run_trial(uint64_t seed, bool rewinds) {
  Trial *trial = memory_new(1, sizeof *trial);
  trial->random.state = seed;
  trial->world = world_create(64);
  trial->history = history_create(trial->world);
  trial->past = memory_new(REWIND_REACH + 1, sizeof(Cast));
  for (int i = 0; i < OBJECTS; i++) {
    trial->cast.actors[i].slot = world_spawn(trial->world);
  }
  trial->past[0] = trial->cast;
  history_allow_rewind(trial->history, rewinds ? REWIND_REACH : 0);
  for (int i = 0; i < TICKS; i++) {
    run_tick(trial);
    check(trial);
    if (rewinds) {
      maybe_rewind(trial);
    }
  }

  for (int i = 0; i < OBJECTS; i++) {
    history_detach(trial->history, trial->cast.actors[i].slot);
  }
  history_allow_rewind(trial->history, 0);
  HistoryStats stats;
  history_stats(trial->history, &stats);
  assert_int_equal(stats.bytes, 0);
  history_destroy(trial->history);
  world_destroy(trial->world);
  memory_free(trial->past);
  memory_free(trial);
}

TEST(recording_and_recall_match_the_model) {
  for (uint64_t seed = 0; seed < 100; seed++) {
    run_trial(seed, false);
  }
}

TEST(a_rewind_puts_histories_and_recalls_back_exactly) {
  for (uint64_t seed = 1000; seed < 1060; seed++) {
    run_trial(seed, true);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(recording_and_recall_match_the_model),
      cmocka_unit_test(a_rewind_puts_histories_and_recalls_back_exactly),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
