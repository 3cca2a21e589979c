#include "sound/loop_tags.h"

#include <math.h>

// What follows the word, which is in capitals, or NULL if the text does not begin with it.
static const char *after_word(const char *text, const char *word) {
  for (; *word; text++, word++) {
    int capital = *text >= 'a' && *text <= 'z' ? *text - 'a' + 'A' : *text;
    if (capital != *word) {
      return NULL;
    }
  }
  return text;
}

static int64_t parse_frames(const char *text, int32_t rate) {
  double minutes = 0;
  double number = 0;
  double place = 1; // below 1 after a decimal point
  bool is_time = false;
  for (; *text; text++) {
    if (*text == ':') {
      minutes = minutes * 60 + number;
      number = 0;
      is_time = true;
    } else if (*text == '.') {
      place = 0.1;
      is_time = true;
    } else if (*text >= '0' && *text <= '9' && place < 1) {
      number += (*text - '0') * place;
      place /= 10;
    } else if (*text >= '0' && *text <= '9') {
      number = number * 10 + (*text - '0');
    } else if (*text != ' ' && *text != '\r' && *text != '\n') {
      return 0;
    }
  }
  double frames = is_time ? (minutes * 60 + number) * rate : number;
  return frames >= 0 && frames <= INT32_MAX ? llround(frames) : 0;
}

static int64_t find_tag(char *const *comments, int count, const char *ending, int32_t rate) {
  for (int i = 0; i < count; i++) {
    const char *rest = comments[i] ? after_word(comments[i], "LOOP") : NULL;
    if (rest) {
      rest = after_word(*rest == '_' || *rest == '-' ? rest + 1 : rest, ending);
    }
    if (rest) {
      return parse_frames(rest, rate);
    }
  }
  return 0;
}

void loop_tags_read(char *const *comments, int count, SoundInfo *info) {
  int64_t length = find_tag(comments, count, "LENGTH=", info->rate);
  info->loop_start = find_tag(comments, count, "START=", info->rate);
  info->loop_end =
      length > 0 ? info->loop_start + length : find_tag(comments, count, "END=", info->rate);
}
