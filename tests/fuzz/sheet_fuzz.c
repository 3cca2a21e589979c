// Any Aseprite export that is accepted can be cut and played.
#include "fuzz.h"
#include "visual/sheet.h"

static void play(const Sheet *sheet, const AsepriteTag *tag) {
  REQUIRE(tag->from >= 0 && tag->from <= tag->to && tag->to < sheet->frame_count);
  Clip clip = {tag->from, tag->to, tag->repeat, tag->direction};
  for (int step = 0; step < 8; step++) {
    int frame = clip_frame(sheet, &clip, clip_seconds(sheet, &clip) * step / 5);
    REQUIRE(frame >= tag->from && frame <= tag->to);
  }
}

FUZZ(data, size) {
  Error error;
  AsepriteSheet *export = aseprite_parse(data, size, &error);
  Sheet *sheet = sheet_create();
  if (export && sheet_cut_export(sheet, export, 256, 256, &error)) {
    for (int i = 0; i < export->tag_count; i++) {
      play(sheet, &export->tags[i]);
    }
  }
  sheet_destroy(sheet);
  aseprite_free(export);
  return 0;
}
