#include "map.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "formats/json.h"

typedef LIST(int) Cells;

static Map map;

static void read_walls(const char *path) {
  static char text[1 << 20];
  FILE *file = fopen(path, "rb");
  size_t size = file ? fread(text, 1, sizeof text, file) : 0;
  TextPlace place;
  Error error;
  JsonDocument *document = json_parse(text, size, &place, &error);
  if (!file || fclose(file) != 0 || !document) {
    fprintf(stderr, "%s is not a readable map\n", path);
    exit(1);
  }
  map.width = (int)json_get(document->root, "width")->number;
  map.height = (int)json_get(document->root, "height")->number;
  const JsonValue *walls = json_get(document->root, "walls");
  for (const JsonValue *wall = json_first(walls); wall && map.wall_count < MAP_MAX_WALLS;
       wall = json_next(walls, wall)) {
    const JsonValue *box = json_first(wall);
    map.walls[map.wall_count++] =
        (Wall){(int)box[0].number, (int)box[1].number, (int)box[2].number, (int)box[3].number};
  }
  json_free(document);
}

// Scattered houses leave many ways round and no dead ends, which is hard on a search.
static void build_town(Random *random) {
  map.width = map.height = 256;
  for (map.wall_count = 0; map.wall_count < 300; map.wall_count++) {
    Wall *house = &map.walls[map.wall_count];
    house->x = (int)random_below(random, 244);
    house->y = (int)random_below(random, 244);
    house->width = 3 + (int)random_below(random, 10);
    house->height = 3 + (int)random_below(random, 10);
  }
}

static void spread_to(int x, int y, bool *taken, Cells *region) {
  if (x >= 0 && y >= 0 && x < map.width && y < map.height && !taken[y * map.width + x]) {
    taken[y * map.width + x] = true;
    LIST_PUSH(*region, y * map.width + x);
  }
}

static Cells largest_region(void) {
  bool *taken = memory_new((size_t)map.width * map.height, sizeof *taken);
  for (const Wall *wall = map.walls; wall < map.walls + map.wall_count; wall++) {
    for (int y = wall->y; y < wall->y + wall->height; y++) {
      memset(&taken[y * map.width + wall->x], true, wall->width);
    }
  }
  Cells largest = {0};
  for (int seed = 0; seed < map.width * map.height; seed++) {
    Cells region = {0};
    spread_to(seed % map.width, seed / map.width, taken, &region);
    for (size_t i = 0; i < region.count; i++) {
      int x = region.items[i] % map.width;
      int y = region.items[i] / map.width;
      spread_to(x - 1, y, taken, &region);
      spread_to(x + 1, y, taken, &region);
      spread_to(x, y - 1, taken, &region);
      spread_to(x, y + 1, taken, &region);
    }
    memory_free(region.count > largest.count ? largest.items : region.items);
    largest = region.count > largest.count ? region : largest;
  }
  memory_free(taken);
  return largest;
}

const Map *map_load(const char *name) {
  Random random = {6};
  if (strcmp(name, "town") == 0) {
    build_town(&random);
  } else {
    read_walls(name);
  }
  Cells open = largest_region();
  for (int i = 0; i < MAP_JOURNEYS && open.count > 0; i++) {
    div_t from = div(open.items[random_below(&random, open.count)], map.width);
    div_t to = div(open.items[random_below(&random, open.count)], map.width);
    map.journeys[i] = (Journey){from.rem + 0.5, from.quot + 0.5, to.rem + 0.5, to.quot + 0.5};
  }
  LIST_FREE(open);
  return &map;
}
