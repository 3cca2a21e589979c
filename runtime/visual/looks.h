// What each object looks like, in columns beside the world's, and the order of drawing.
// The components in Lua hold the values, and write them here whenever they change.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/vec.h"
#include "visual/particles.h"
#include "visual/sheet.h"
#include "visual/text_style.h"
#include "world/world.h"

// An object's looks are drawn in this order.
typedef enum LookKind {
  LOOK_PAINTED = 1 << 0, // by a component's own code
  LOOK_SHAPE = 1 << 1,
  LOOK_SPRITE = 1 << 2,
  LOOK_PARTICLES = 1 << 3,
  LOOK_TEXT = 1 << 4,
  LOOK_SHADED = 1 << 5, // its sprite has a shader, which Lua sets up
} LookKind;

typedef struct ShapeLook {
  Color color, gradient, outline;
  float outline_width, corner_radius;
  float thickness; // of a segment
  float glow;      // how far a halo reaches
  bool has_gradient, is_additive;
} ShapeLook;

// Its animation has played for offset + speed * clock seconds.
typedef struct SpriteLook {
  const Sheet *sheet;
  Color color;
  float anchor_x, anchor_y;
  Clip clip;
  double offset, speed;
  uint8_t flips; // QuadFlip bits
  bool is_additive;
} SpriteLook;

typedef struct TextLook {
  TextStyle style;
  Color color;
  char *text; // see looks_set_text
  size_t size;
} TextLook;

typedef struct Looks {
  World *world;
  uint8_t *kinds; // LookKind bits, changed with looks_show
  ShapeLook *shapes;
  SpriteLook *sprites;
  TextLook *texts;
  Emitter **emitters; // not owned
  struct DrawOrder *order;
} Looks;

Looks *looks_create(World *world);
void looks_destroy(Looks *looks);

void looks_show(Looks *looks, uint32_t slot, LookKind kind, bool on);

// Keeps a copy of the text. An empty one frees it.
void looks_set_text(Looks *looks, uint32_t slot, const char *text, size_t size);

// The objects that show anything, back to front: by layer, then with y_sort by their y in the
// world at this alpha, then by spawn order. Valid until the next call.
SlotList looks_in_order(Looks *looks, bool y_sort, double alpha);
