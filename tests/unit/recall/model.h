// A history kept the obvious way, as an array of whole samples, to compare the real one with.
#pragma once

#include <string.h>

#include "recall/history.h"

enum {
  MODEL_ROOM = 400
};

typedef struct Moment {
  Float3 position;
  float angle;
  Float3 velocity;
  float spin;
  int clock; // moving ticks so far
  int age;   // all ticks so far
} Moment;

typedef struct Model {
  HistorySettings settings;
  Moment samples[MODEL_ROOM];
  int count;
  Moment now;
  int moved_at;  // the age of the last moving tick
  double speed;  // 0 with no Recall
  double cursor; // the clock that a Recall has reached
} Model;

static inline Moment *model_newest(Model *model) {
  return &model->samples[model->count - 1];
}

static inline void model_expire(Model *model) {
  while (model->count > 1 &&
         (model->count > model->settings.max_samples ||
          model->now.clock - model->samples[0].clock > model->settings.max_ticks)) {
    memmove(model->samples, model->samples + 1, (size_t)--model->count * sizeof(Moment));
  }
}

static inline void model_sample_present(Model *model) {
  if (model->now.clock > model_newest(model)->clock) {
    model->samples[model->count++] = model->now;
    model_newest(model)->age = model->moved_at;
  }
}

// Call at the end of each tick outside a Recall, with `now` holding the object's new values.
static inline void model_record(Model *model, bool moved) {
  model->now.age++;
  if (!moved) {
    return;
  }
  model->now.clock++;
  model->moved_at = model->now.age;
  const Moment *last = model_newest(model);
  double x = (double)model->now.position.x - last->position.x;
  double y = (double)model->now.position.y - last->position.y;
  double z = (double)model->now.position.z - last->position.z;
  int ticks = model->now.clock - last->clock;
  if (ticks >= model->settings.max_ticks ||
      (ticks >= model->settings.interval &&
       sqrt(x * x + y * y + z * z) >= model->settings.min_distance)) {
    model_sample_present(model);
  }
  model_expire(model);
}

static inline bool model_start(Model *model, double speed) {
  model_sample_present(model);
  model->speed = model->count > 1 ? speed : 0;
  model->cursor = model->now.clock;
  return model->count > 1;
}

static inline float model_blend(float newer, float older, double share) {
  return share == 0 ? newer : (float)(newer + ((double)older - newer) * share);
}

static inline Float3 model_blend3(Float3 newer, Float3 older, double share) {
  return (Float3){model_blend(newer.x, older.x, share), model_blend(newer.y, older.y, share),
                  model_blend(newer.z, older.z, share)};
}

static inline Moment model_at_cursor(Model *model) {
  Moment moment = *model_newest(model);
  if (model->count > 1) {
    const Moment *older = model_newest(model) - 1;
    double share = (moment.clock - model->cursor) / (moment.clock - older->clock);
    moment.position = model_blend3(moment.position, older->position, share);
    moment.angle = model_blend(moment.angle, older->angle, share);
    moment.velocity = model_blend3(moment.velocity, older->velocity, share);
    moment.spin = model_blend(moment.spin, older->spin, share);
  }
  return moment;
}

static inline void model_play(Model *model) {
  model->cursor = fmax(model->cursor - model->speed, model->samples[0].clock);
  while (model->count > 1 && model->samples[model->count - 2].clock >= model->cursor) {
    model->count--;
  }
  Moment moment = model_at_cursor(model);
  model->now.position = moment.position;
  model->now.angle = moment.angle;
}

// Returns how many ticks, moving or not, the Recall went back.
static inline double model_stop(Model *model) {
  Moment moment = model_at_cursor(model);
  double behind = moment.clock - model->cursor;
  double ticks = model->now.age - moment.age + behind;
  moment.clock -= (int)behind;
  moment.age -= (int)behind;
  *model_newest(model) = model->now = moment;
  model->speed = 0;
  model_expire(model);
  return ticks;
}
