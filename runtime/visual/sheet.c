#include "visual/sheet.h"

#include <math.h>

#include "base/memory.h"

// A frame that is due exactly on a tick must not be late for it through rounding.
static const double NUDGE = 1e-7;

static void resize(Sheet *sheet, int frame_count) {
  sheet->frames = memory_resize(sheet->frames, frame_count, sizeof *sheet->frames);
  sheet->frame_count = frame_count;
}

Sheet *sheet_create(void) {
  Sheet *sheet = memory_new(1, sizeof *sheet);
  sheet_cut_grid(sheet, 0, 0, 1, 1);
  return sheet;
}

void sheet_destroy(Sheet *sheet) {
  memory_free(sheet->frames);
  memory_free(sheet);
}

void sheet_cut_grid(Sheet *sheet, int width, int height, int columns, int rows) {
  resize(sheet, columns * rows);
  float cell_width = floorf((float)width / (float)columns);
  float cell_height = floorf((float)height / (float)rows);
  for (int i = 0; i < sheet->frame_count; i++) {
    int row = i / columns;
    Quad quad = {.width = cell_width,
                 .height = cell_height,
                 .source_x = (float)(i % columns) * cell_width,
                 .source_y = (float)row * cell_height,
                 .source_width = cell_width,
                 .source_height = cell_height};
    sheet->frames[i] = (SheetFrame){quad, cell_width, cell_height, i, i + 1};
  }
}

static Quad quad_of(const AsepriteFrame *frame) {
  return (Quad){.x = (float)frame->offset_x,
                .y = (float)frame->offset_y,
                .width = (float)frame->width,
                .height = (float)frame->height,
                .source_x = (float)frame->x,
                .source_y = (float)frame->y,
                .source_width = (float)(frame->is_rotated ? frame->height : frame->width),
                .source_height = (float)(frame->is_rotated ? frame->width : frame->height),
                .flips = frame->is_rotated ? QUAD_FLIP_DIAGONAL | QUAD_FLIP_Y : 0};
}

bool sheet_cut_export(Sheet *sheet, const AsepriteSheet *exported, int width, int height,
                      Error *error) {
  for (int i = 0; i < exported->frame_count; i++) {
    const AsepriteFrame *frame = &exported->frames[i];
    Quad quad = quad_of(frame);
    if ((int)quad.source_width > width - frame->x || (int)quad.source_height > height - frame->y) {
      return error_set(error,
                       "frame %d (%d x %d at %d, %d) lies outside the %d x %d picture; "
                       "export the sheet again",
                       i, frame->width, frame->height, frame->x, frame->y, width, height);
    }
  }
  resize(sheet, exported->frame_count);
  double milliseconds = 0;
  for (int i = 0; i < exported->frame_count; i++) {
    const AsepriteFrame *frame = &exported->frames[i];
    sheet->frames[i] =
        (SheetFrame){quad_of(frame), (float)frame->canvas_width, (float)frame->canvas_height,
                     milliseconds / 1000, (milliseconds + frame->milliseconds) / 1000};
    milliseconds += frame->milliseconds;
  }
  return true;
}

// A clip's frames and how long its parts take. A ping-pong does not show a turning frame twice,
// so its later legs are shorter than its first.
typedef struct Timing {
  int from, to;
  bool is_reversed, bounces;
  double pass;    // the first
  double back;    // a leg that returns to the first frame
  double onwards; // a later leg that leaves it
} Timing;

static Timing time_clip(const Sheet *sheet, const Clip *clip) {
  Timing timing = {.to = clip->to < sheet->frame_count ? clip->to : sheet->frame_count - 1};
  timing.from = clip->from < timing.to ? clip->from : timing.to;
  timing.is_reversed =
      clip->direction == ASEPRITE_REVERSE || clip->direction == ASEPRITE_PINGPONG_REVERSE;
  timing.bounces = timing.from < timing.to && (clip->direction == ASEPRITE_PINGPONG ||
                                               clip->direction == ASEPRITE_PINGPONG_REVERSE);
  const SheetFrame *first = &sheet->frames[timing.is_reversed ? timing.to : timing.from];
  const SheetFrame *last = &sheet->frames[timing.is_reversed ? timing.from : timing.to];
  timing.pass = sheet->frames[timing.to].end - sheet->frames[timing.from].start;
  timing.back = timing.pass - (last->end - last->start);
  timing.onwards = timing.pass - (first->end - first->start);
  return timing;
}

static double cycle_seconds(const Timing *timing) {
  return timing->bounces ? timing->back + timing->onwards : timing->pass;
}

static double total_seconds(const Timing *timing, int passes) {
  if (!timing->bounces) {
    return timing->pass * passes;
  }
  int legs_back = passes / 2;
  int legs_onwards = (passes - 1) / 2;
  return timing->pass + legs_back * timing->back + legs_onwards * timing->onwards;
}

double clip_seconds(const Sheet *sheet, const Clip *clip) {
  Timing timing = time_clip(sheet, clip);
  return clip->passes ? total_seconds(&timing, clip->passes) : cycle_seconds(&timing);
}

int clip_frame(const Sheet *sheet, const Clip *clip, double seconds) {
  Timing timing = time_clip(sheet, clip);
  seconds = fmax(seconds, 0) + NUDGE;
  if (clip->passes) {
    seconds = fmin(seconds, total_seconds(&timing, clip->passes) - NUDGE);
  }
  seconds = fmod(seconds, cycle_seconds(&timing));
  if (seconds >= timing.pass) {
    seconds = timing.back - (seconds - timing.pass);
  }
  double at = timing.is_reversed ? sheet->frames[timing.to].end - seconds
                                 : sheet->frames[timing.from].start + seconds;
  int low = timing.from;
  int high = timing.to;
  while (low < high) {
    int middle = (low + high) / 2;
    if (at < sheet->frames[middle].end) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}
