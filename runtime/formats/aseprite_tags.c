#include "formats/aseprite_tags.h"

#include <stdlib.h>
#include <string.h>

enum {
  MOST_DIGITS = 6,
  MOST_COMPARISONS = 1 << 20, // of a tag's name with a frame's
  LONGEST_NAME = 256,
};

// A frame's name, taken apart: "hero 12.aseprite" has the stem "hero " and the number 12.
typedef struct Numbered {
  size_t stem_size;
  int number; // -1 for none
} Numbered;

static bool is_digit(char character) {
  return character >= '0' && character <= '9';
}

static Numbered split_name(const char *name) {
  const char *dot = strrchr(name, '.');
  const char *end = dot && !is_digit(dot[1]) ? dot : name + strlen(name);
  const char *start = end;
  while (start > name && is_digit(start[-1]) && end - start < MOST_DIGITS) {
    start--;
  }
  return (Numbered){(size_t)(start - name), start < end ? (int)strtol(start, NULL, 10) : -1};
}

static bool has_one_stem(const AsepriteSheet *sheet) {
  size_t stem_size = split_name(sheet->frames[0].name).stem_size;
  for (int i = 0; i < sheet->frame_count; i++) {
    Numbered own = split_name(sheet->frames[i].name);
    if (own.number < 0 || own.stem_size != stem_size ||
        memcmp(sheet->frames[i].name, sheet->frames[0].name, stem_size) != 0) {
      return false;
    }
  }
  return true;
}

static int by_number(const void *first, const void *second) {
  const AsepriteFrame *a = first;
  const AsepriteFrame *b = second;
  int order = split_name(a->name).number - split_name(b->name).number;
  return order != 0 ? order : strcmp(a->name, b->name);
}

void aseprite_order_frames(AsepriteSheet *sheet) {
  if (sheet->tag_count > 0 && has_one_stem(sheet)) {
    qsort(sheet->frames, (size_t)sheet->frame_count, sizeof *sheet->frames, by_number);
  }
}

// Fills in the frames' numbers, unless they do not rise.
static bool read_numbers(const AsepriteSheet *sheet, int *numbers) {
  for (int i = 0; i < sheet->frame_count; i++) {
    numbers[i] = split_name(sheet->frames[i].name).number;
    if (i > 0 && numbers[i] <= numbers[i - 1]) {
      return false;
    }
  }
  return true;
}

// How many of the rising numbers are below this one.
static int count_below(const int *numbers, int count, int limit) {
  int low = 0;
  while (low < count) {
    int middle = (low + count) / 2;
    if (numbers[middle] < limit) {
      low = middle + 1;
    } else {
      count = middle;
    }
  }
  return low;
}

static void fit_by_numbers(AsepriteSheet *sheet, const int *numbers) {
  int count = sheet->frame_count;
  int last_tagged = 0;
  for (int i = 0; i < sheet->tag_count; i++) {
    last_tagged = sheet->tags[i].to > last_tagged ? sheet->tags[i].to : last_tagged;
  }
  if (numbers[count - 1] - numbers[0] == count - 1 && last_tagged < count) {
    return; // nothing is missing, wherever the names count from
  }
  // Aseprite's own pattern counts from 0, and ends in the sprite's extension. Others may count
  // from 1.
  bool counts_from_one =
      numbers[0] > 0 && numbers[count - 1] != last_tagged && !strstr(sheet->frames[0].name, ".ase");
  for (AsepriteTag *tag = sheet->tags; tag < sheet->tags + sheet->tag_count; tag++) {
    tag->from = count_below(numbers, count, tag->from + counts_from_one);
    tag->to = count_below(numbers, count, tag->to + counts_from_one + 1) - 1;
  }
}

// As in "hero #walk 0.aseprite", or "hero #jump.aseprite" for a tag of one frame.
static bool names_tag(const char *frame, const char *tag) {
  const char *mark = strlen(frame) <= LONGEST_NAME ? strstr(frame, " #") : NULL;
  size_t size = strlen(tag);
  if (!mark || strncmp(mark + 2, tag, size) != 0) {
    return false;
  }
  const char *rest = mark + 2 + size;
  rest += rest[0] == ' ' && is_digit(rest[1]) ? 1 + strspn(rest + 1, "0123456789") : 0;
  return *rest == '.' || *rest == '\0';
}

static bool is_split_by_tag(const AsepriteSheet *sheet) {
  if ((int64_t)sheet->tag_count * sheet->frame_count > MOST_COMPARISONS) {
    return false;
  }
  for (int i = 0; i < sheet->tag_count; i++) {
    if (names_tag(sheet->frames[0].name, sheet->tags[i].name)) {
      return true;
    }
  }
  return false;
}

// Such a sheet has each tag's frames in turn, in the order of the tags.
static void fit_by_names(AsepriteSheet *sheet) {
  int next = 0;
  for (AsepriteTag *tag = sheet->tags; tag < sheet->tags + sheet->tag_count; tag++) {
    int first = next;
    while (first < sheet->frame_count && !names_tag(sheet->frames[first].name, tag->name)) {
      first++;
    }
    int end = first;
    while (end < sheet->frame_count && end - first <= (int64_t)tag->to - tag->from &&
           names_tag(sheet->frames[end].name, tag->name)) {
      end++;
    }
    tag->from = first;
    tag->to = end - 1;
    next = end > first ? end : next;
  }
}

void aseprite_fit_tags(AsepriteSheet *sheet) {
  int *numbers = memory_new((size_t)sheet->frame_count, sizeof *numbers);
  if (is_split_by_tag(sheet)) {
    fit_by_names(sheet);
  } else if (has_one_stem(sheet) && read_numbers(sheet, numbers)) {
    fit_by_numbers(sheet, numbers);
  }
  memory_free(numbers);
  int kept = 0;
  for (int i = 0; i < sheet->tag_count; i++) {
    AsepriteTag tag = sheet->tags[i];
    tag.from = tag.from > 0 ? tag.from : 0;
    tag.to = tag.to < sheet->frame_count ? tag.to : sheet->frame_count - 1;
    if (tag.from <= tag.to) {
      sheet->tags[kept++] = tag;
    } else {
      memory_free((char *)tag.name);
    }
  }
  sheet->tag_count = kept;
}
