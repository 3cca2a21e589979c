#include "visual/tilemap_groups.h"

#include <stdlib.h>

#include "world/shape.h"

typedef struct Member {
  Vec2 home; // the centre of its region
  const TileSolid *solid;
} Member;

// Writes four corners, measured from the origin, unless the solid is no quad.
static bool corners_of(const TileSolid *solid, Vec2 origin, Vec2 *corners) {
  static const Vec2 box[4] = {{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};
  bool is_box = solid->kind == TILE_SOLID_BOX;
  if (!is_box && (solid->kind != TILE_SOLID_POLYGON || solid->point_count > 4)) {
    return false;
  }
  for (int i = 0; i < 4; i++) {
    Vec2 corner = is_box ? (Vec2){box[i].x * solid->size.x, box[i].y * solid->size.y}
                         : solid->points[i % solid->point_count];
    corners[i] = vec2_add(vec2_sub(solid->centre, origin), corner);
  }
  return is_box || shape_is_quad(corners);
}

static bool can_join(const TileSolid *solid, Vec2 region) {
  Vec2 corners[4];
  return solid->size.x <= region.x && solid->size.y <= region.y &&
         corners_of(solid, solid->centre, corners);
}

static Vec2 home_of(const TileSolid *solid, Vec2 region) {
  return (Vec2){(floor(solid->centre.x / region.x) + 0.5) * region.x,
                (floor(solid->centre.y / region.y) + 0.5) * region.y};
}

static int compare_members(const void *first, const void *second) {
  const Member *a = first;
  const Member *b = second;
  if (a->home.y != b->home.y) {
    return a->home.y < b->home.y ? -1 : 1;
  }
  if (a->home.x != b->home.x) {
    return a->home.x < b->home.x ? -1 : 1;
  }
  return (a->solid > b->solid) - (a->solid < b->solid);
}

static bool has_room(const TileSolid *group, Vec2 home) {
  return group && group->centre.x == home.x && group->centre.y == home.y &&
         group->point_count < SHAPE_MAX_POINTS;
}

Vec2 *tilemap_group(TileSolidList *list, Vec2 region) {
  TileSolidList grouped = {0};
  Member *members = memory_new(list->count, sizeof *members);
  size_t count = 0;
  for (const TileSolid *solid = list->items; solid < list->items + list->count; solid++) {
    if (can_join(solid, region)) {
      members[count++] = (Member){home_of(solid, region), solid};
    } else {
      LIST_PUSH(grouped, *solid);
    }
  }
  qsort(members, count, sizeof *members, compare_members);

  Vec2 *points = memory_new(count, 4 * sizeof *points);
  TileSolid *group = NULL;
  for (size_t i = 0; i < count; i++) {
    Vec2 *corners = points + 4 * i;
    if (!has_room(group, members[i].home)) {
      LIST_PUSH(grouped, (TileSolid){TILE_SOLID_QUADS, members[i].home, .points = corners});
      group = &grouped.items[grouped.count - 1];
    }
    corners_of(members[i].solid, group->centre, corners);
    group->point_count += 4;
  }
  memory_free(members);
  LIST_FREE(*list);
  *list = grouped;
  return points;
}
