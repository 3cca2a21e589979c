// What each object looks like, in columns beside the world's.
// The components in Lua hold the values, and write them here whenever they change.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/vec.h"
#include "text/style.h"
#include "visual/blend.h"
#include "visual/particles.h"
#include "visual/sheet.h"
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
  Color side; // of one with a height, before shading
  float outline_width, corner_radius;
  float thickness; // of a segment
  float glow;      // how far a halo reaches
  bool has_gradient;
  uint8_t blend; // a Blend
} ShapeLook;

// Its animation has played for offset + speed * clock seconds.
typedef struct SpriteLook {
  const Sheet *sheet;
  Color color;
  float anchor_x, anchor_y;
  Clip clip;
  double offset, speed;
  uint8_t flips; // QuadFlip bits
  uint8_t blend; // a Blend
  float extent;  // looks_sheet_extent of its sheet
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
  float *feet;        // how far below its origin an object stands, before its scale, for y_sort
  struct DrawOrder *order;
  struct Shadows *shadows;
} Looks;

Looks *looks_create(World *world);
void looks_destroy(Looks *looks);

// Call it after any change to a look, which may now reach further.
void looks_show(Looks *looks, uint32_t slot, LookKind kind, bool on);

// Keeps a copy of the text. An empty one frees it.
void looks_set_text(Looks *looks, uint32_t slot, const char *text, size_t size);

// The most that a text could reach along each of its axes. Setting it would cost far more.
float looks_text_extent(const TextLook *look);

// The side of a square that holds any of the sheet's frames, when they share a centre.
float looks_sheet_extent(const Sheet *sheet);
