// How a colour is combined with what lies behind it.
#pragma once

typedef enum Blend {
  BLEND_ALPHA,    // covers it
  BLEND_ADD,      // lights it
  BLEND_MULTIPLY, // darkens it
  BLEND_SCREEN,   // lightens it, ever less as it nears white
  BLEND_ERASE,    // makes it transparent
} Blend;
