// Usage: navigation_retrace MAP
#include <stdlib.h>

#include "bench.h"
#include "map.h"
#include "nav/nav.h"
#include "world/shape.h"

static void add_box(World *world, Nav *nav, NavRole role, Wall box) {
  uint32_t slot = world_spawn(world);
  world_place(world, slot, (Vec2){box.x + box.width / 2.0, box.y + box.height / 2.0}, 0);
  shape_set_rectangle(world, slot, box.width, box.height);
  nav_set_role(nav, slot, role, true);
}

static Nav *bake(World *world, const Map *map) {
  world_clear(world);
  Nav *nav = nav_create(world);
  add_box(world, nav, NAV_WALKABLE, (Wall){0, 0, map->width, map->height});
  for (int i = 0; i < map->wall_count; i++) {
    add_box(world, nav, NAV_OBSTACLE, map->walls[i]);
  }
  Error error;
  if (!nav_prepare(nav, 0, 0, INFINITY, &error)) {
    fprintf(stderr, "%s\n", error.message);
    exit(1);
  }
  return nav;
}

int main(int argc, char **argv) {
  const Map *map = map_load(argc > 1 ? argv[1] : "town");
  World *world = world_create(MAP_MAX_WALLS + 1);

  double started = bench_seconds();
  for (int i = 1; i < MAP_BAKES; i++) {
    nav_destroy(bake(world, map));
  }
  Nav *nav = bake(world, map);
  bench_report("bake_ms", (bench_seconds() - started) * 1e3 / MAP_BAKES);

  int queries = MAP_REPEATS * MAP_JOURNEYS;
  int arrivals = 0;
  double length = 0;
  started = bench_seconds();
  for (int i = 0; i < queries; i++) {
    const Journey *journey = &map->journeys[i % MAP_JOURNEYS];
    Error error;
    nav_prepare(nav, 0, 0, INFINITY, &error);
    uint32_t count = nav_path(nav, journey->from_x, journey->from_y, journey->to_x, journey->to_y);
    const Vec2 *points = nav_points(nav);
    for (uint32_t k = 1; k < count; k++) {
      length += vec2_distance(points[k - 1], points[k]);
    }
    arrivals += count > 0;
  }
  bench_report("query_us", (bench_seconds() - started) * 1e6 / queries);
  bench_report("mean_length", length / queries);
  bench_report("arrivals", arrivals);
  bench_report("cells", nav_cell_count(nav));
  nav_destroy(nav);
  world_destroy(world);
  return 0;
}
