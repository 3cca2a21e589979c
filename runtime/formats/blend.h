// Lays one pixel over another, in each of Aseprite's blend modes.
#pragma once

#include <stdint.h>

// In the order of their numbers in a file.
typedef enum BlendMode {
  BLEND_MODE_NORMAL,
  BLEND_MODE_MULTIPLY,
  BLEND_MODE_SCREEN,
  BLEND_MODE_OVERLAY,
  BLEND_MODE_DARKEN,
  BLEND_MODE_LIGHTEN,
  BLEND_MODE_DODGE,
  BLEND_MODE_BURN,
  BLEND_MODE_HARD_LIGHT,
  BLEND_MODE_SOFT_LIGHT,
  BLEND_MODE_DIFFERENCE,
  BLEND_MODE_EXCLUSION,
  BLEND_MODE_HUE,
  BLEND_MODE_SATURATION,
  BLEND_MODE_COLOR,
  BLEND_MODE_LUMINOSITY,
  BLEND_MODE_ADD,
  BLEND_MODE_SUBTRACT,
  BLEND_MODE_DIVIDE,
} BlendMode;

// Both pixels are red, green, blue and straight alpha. The opacity is from 0 to 1.
void blend_pixel(uint8_t *back, const uint8_t *front, double opacity, BlendMode mode);
