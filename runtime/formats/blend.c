// The formulas are those of the W3C's Compositing and Blending, with three more that Aseprite adds.
#include "formats/blend.h"

#include <math.h>
#include <string.h>

typedef struct Rgb {
  double channels[3];
} Rgb;

static double hard_light(double base, double light) {
  return light <= 0.5 ? 2 * base * light : 1 - 2 * (1 - base) * (1 - light);
}

static double soft_light(double back, double front) {
  double lifted = back <= 0.25 ? ((16 * back - 12) * back + 4) * back : sqrt(back);
  return back + (2 * front - 1) * (front <= 0.5 ? back * (1 - back) : lifted - back);
}

// At most 1, and 0 for a dividend of 0 whatever the divisor.
static double quotient(double dividend, double divisor) {
  if (dividend == 0) {
    return 0;
  }
  return dividend >= divisor ? 1 : dividend / divisor;
}

static double mix_channel(double back, double front, BlendMode mode) {
  switch (mode) {
  case BLEND_MODE_MULTIPLY:
    return back * front;
  case BLEND_MODE_SCREEN:
    return back + front - back * front;
  case BLEND_MODE_OVERLAY:
    return hard_light(front, back);
  case BLEND_MODE_DARKEN:
    return fmin(back, front);
  case BLEND_MODE_LIGHTEN:
    return fmax(back, front);
  case BLEND_MODE_DODGE:
    return quotient(back, 1 - front);
  case BLEND_MODE_BURN:
    return 1 - quotient(1 - back, front);
  case BLEND_MODE_HARD_LIGHT:
    return hard_light(back, front);
  case BLEND_MODE_SOFT_LIGHT:
    return soft_light(back, front);
  case BLEND_MODE_DIFFERENCE:
    return fabs(back - front);
  case BLEND_MODE_EXCLUSION:
    return back + front - 2 * back * front;
  case BLEND_MODE_ADD:
    return fmin(back + front, 1);
  case BLEND_MODE_SUBTRACT:
    return fmax(back - front, 0);
  case BLEND_MODE_DIVIDE:
    return quotient(back, front);
  default:
    return front;
  }
}

static double lowest(Rgb color) {
  return fmin(color.channels[0], fmin(color.channels[1], color.channels[2]));
}

static double highest(Rgb color) {
  return fmax(color.channels[0], fmax(color.channels[1], color.channels[2]));
}

static double luminosity(Rgb color) {
  return 0.3 * color.channels[0] + 0.59 * color.channels[1] + 0.11 * color.channels[2];
}

static Rgb with_saturation_of(Rgb color, Rgb model) {
  double low = lowest(color);
  double range = highest(color) - low;
  double scale = range > 0 ? (highest(model) - lowest(model)) / range : 0;
  for (int i = 0; i < 3; i++) {
    color.channels[i] = (color.channels[i] - low) * scale;
  }
  return color;
}

// Gives up as much saturation as keeps the channels in range.
static Rgb with_luminosity_of(Rgb color, Rgb model) {
  double wanted = luminosity(model);
  double own = luminosity(color);
  double below = own - lowest(color);
  double above = highest(color) - own;
  double scale = fmin(below > wanted ? wanted / below : 1,
                      above > 1 - wanted && above > 0 ? (1 - wanted) / above : 1);
  for (int i = 0; i < 3; i++) {
    color.channels[i] = wanted + (color.channels[i] - own) * scale;
  }
  return color;
}

static Rgb mix(Rgb back, Rgb front, BlendMode mode) {
  switch (mode) {
  case BLEND_MODE_HUE:
    return with_luminosity_of(with_saturation_of(front, back), back);
  case BLEND_MODE_SATURATION:
    return with_luminosity_of(with_saturation_of(back, front), back);
  case BLEND_MODE_COLOR:
    return with_luminosity_of(front, back);
  case BLEND_MODE_LUMINOSITY:
    return with_luminosity_of(back, front);
  default:
    for (int i = 0; i < 3; i++) {
      front.channels[i] = mix_channel(back.channels[i], front.channels[i], mode);
    }
    return front;
  }
}

static Rgb rgb_of(const uint8_t *pixel) {
  return (Rgb){{pixel[0] / 255.0, pixel[1] / 255.0, pixel[2] / 255.0}};
}

static uint8_t byte_of(double value) {
  return (uint8_t)(fmin(fmax(value, 0), 1) * 255 + 0.5);
}

void blend_pixel(uint8_t *back, const uint8_t *front, double opacity, BlendMode mode) {
  if (front[3] == 0 || opacity == 0) {
    return;
  }
  if (opacity == 1 && (back[3] == 0 || (front[3] == 255 && mode == BLEND_MODE_NORMAL))) {
    memcpy(back, front, 4);
    return;
  }
  Rgb below = rgb_of(back);
  Rgb above = rgb_of(front);
  Rgb mixed = mix(below, above, mode);
  double back_alpha = back[3] / 255.0;
  double front_alpha = front[3] / 255.0 * opacity;
  double alpha = front_alpha + back_alpha * (1 - front_alpha);
  for (int i = 0; i < 3; i++) {
    double laid = above.channels[i] * (1 - back_alpha) + mixed.channels[i] * back_alpha;
    back[i] = byte_of((laid * front_alpha + below.channels[i] * (alpha - front_alpha)) / alpha);
  }
  back[3] = byte_of(alpha);
}
