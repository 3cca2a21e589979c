// The work that both entrants get: a map of square cells, and journeys across it.
#pragma once

enum {
  MAP_MAX_WALLS = 4096,
  MAP_JOURNEYS = 1000,
  MAP_BAKES = 5,    // how often an entrant bakes the mesh
  MAP_REPEATS = 10, // and how often it makes each journey
};

typedef struct Wall {
  int x, y, width, height;
} Wall;

typedef struct Journey {
  double from_x, from_y, to_x, to_y;
} Journey;

typedef struct Map {
  int width, height, wall_count;
  Wall walls[MAP_MAX_WALLS];
  Journey journeys[MAP_JOURNEYS]; // between the centres of cells that are connected
} Map;

// Reads a JSON file of `width`, `height` and `walls`, or for the name "town" makes up a map.
// Exits if it cannot.
const Map *map_load(const char *name);
