// The mirror keeps only a digest of each shape. Their sum names the whole arrangement, and meshes
// are cached under it, so a door that shuts again, or a shape that is marked but has not moved,
// costs no bake.
#include "nav/nav.h"

#include <stdlib.h>

#include "base/hash.h"
#include "nav/ground.h"
#include "nav/locate.h"
#include "nav/search.h"
#include "world/marks.h"
#include "world/shape.h"

typedef struct Mirror {
  uint64_t digest;     // of its roles and outline; 0 while it takes no part
  uint32_t generation; // of the object that was given the roles
  uint32_t roles;
} Mirror;

typedef struct Baked {
  Mesh *mesh;
  uint64_t arrangement;
  double radius;
  uint64_t last_used;
} Baked;

typedef struct Member {
  uint64_t digest;
  uint32_t slot;
} Member;

struct Nav {
  World *world;
  Mirror *mirrors;
  uint32_t slot_end; // no slot from here up has ever had a role
  uint64_t arrangement;

  Ground *ground;
  uint64_t ground_arrangement;
  Baked baked[NAV_KEPT_MESHES];
  uint64_t use_count;
  uint32_t bake_count;

  const Mesh *mesh;
  Search *search;
  const Vec2 *points;
  LIST(Vec2) corners; // room for any outline
};

Nav *nav_create(World *world) {
  Nav *nav = memory_new(1, sizeof *nav);
  nav->world = world;
  nav->mirrors = world_new_column(world, sizeof(Mirror));
  nav->search = search_create();
  LIST_RESERVE(nav->corners, SHAPE_MAX_POINTS);
  return nav;
}

void nav_destroy(Nav *nav) {
  for (int i = 0; i < NAV_KEPT_MESHES; i++) {
    mesh_destroy(nav->baked[i].mesh);
  }
  ground_destroy(nav->ground);
  search_destroy(nav->search);
  memory_free(nav->mirrors);
  LIST_FREE(nav->corners);
  memory_free(nav);
}

void nav_set_role(Nav *nav, uint32_t slot, NavRole role, bool on) {
  Mirror *mirror = &nav->mirrors[slot];
  if (mirror->generation != nav->world->generation[slot]) {
    if (!on) {
      return;
    }
    mirror->generation = nav->world->generation[slot];
    mirror->roles = 0;
  }
  mirror->roles = on ? mirror->roles | role : mirror->roles & ~(uint32_t)role;
  if (slot >= nav->slot_end) {
    nav->slot_end = slot + 1;
  }
  world_mark_for(nav->world, slot, MARK_NAV);
}

// Puts the object's outline in `corners`. One that has left the finite numbers has none.
static uint32_t trace_outline(Nav *nav, uint32_t slot) {
  const Shape *shape = &nav->world->shapes[slot];
  Pose pose = world_pose(nav->world, slot);
  if (shape->kind == SHAPE_CIRCLE && (nav->mirrors[slot].roles & NAV_OBSTACLE)) {
    // The outline's sides, not its corners, must touch the circle, or paths would cut into it.
    pose.scale = vec2_scale(pose.scale, 1 / cos(M_PI / SHAPE_CIRCLE_POINTS));
  }
  uint32_t count = shape_outline(shape, &pose, nav->corners.items);
  for (uint32_t i = 0; i < count; i++) {
    if (!isfinite(vec2_dot(nav->corners.items[i], nav->corners.items[i]))) {
      return 0;
    }
  }
  return count;
}

static uint64_t digest_of(Nav *nav, uint32_t slot) {
  const Mirror *mirror = &nav->mirrors[slot];
  if (mirror->roles == 0 || mirror->generation != nav->world->generation[slot] ||
      !world_has_flag(nav->world, slot, OBJECT_IN_PLAY)) {
    return 0;
  }
  uint32_t count = trace_outline(nav, slot);
  uint64_t digest = hash_integer(0, mirror->roles);
  for (uint32_t i = 0; i < count; i++) {
    digest = hash_number(hash_number(digest, nav->corners.items[i].x), nav->corners.items[i].y);
  }
  return count > 0 ? digest : 0;
}

static void catch_up(Nav *nav) {
  if (nav->slot_end == 0 || !world_has_marks(nav->world, MARK_NAV)) {
    return;
  }
  SlotList marked = world_take_marks(nav->world, MARK_NAV);
  for (uint32_t i = 0; i < marked.count; i++) {
    Mirror *mirror = &nav->mirrors[marked.slots[i]];
    if (mirror->roles != 0 || mirror->digest != 0) {
      nav->arrangement -= mirror->digest;
      mirror->digest = digest_of(nav, marked.slots[i]);
      nav->arrangement += mirror->digest;
    }
  }
}

double nav_revision(Nav *nav) {
  catch_up(nav);
  return (double)(nav->arrangement >> 11);
}

static int by_digest(const void *first, const void *second) {
  uint64_t a = ((const Member *)first)->digest;
  uint64_t b = ((const Member *)second)->digest;
  return (a > b) - (a < b);
}

// Shapes go in by digest, so that rounding cannot depend on which slots they have.
static Ground *gather_ground(Nav *nav) {
  Member *members = memory_new(nav->slot_end + 1, sizeof *members);
  size_t member_count = 0;
  for (uint32_t slot = 1; slot < nav->slot_end; slot++) {
    if (nav->mirrors[slot].digest != 0) {
      members[member_count++] = (Member){nav->mirrors[slot].digest, slot};
    }
  }
  qsort(members, member_count, sizeof *members, by_digest);

  Ground *ground = ground_create();
  for (size_t i = 0; i < member_count; i++) {
    uint32_t count = trace_outline(nav, members[i].slot);
    uint32_t size = shape_piece_size(&nav->world->shapes[members[i].slot]);
    for (uint32_t first = 0; first < count; first += size) {
      if (nav->mirrors[members[i].slot].roles & NAV_OBSTACLE) {
        ground_add_obstacle(ground, nav->corners.items + first, size);
      } else {
        ground_add_floor(ground, nav->corners.items + first, size);
      }
    }
  }
  memory_free(members);
  return ground;
}

static Mesh *bake(Nav *nav, double radius, Error *error) {
  if (!nav->ground || nav->ground_arrangement != nav->arrangement) {
    ground_destroy(nav->ground);
    nav->ground = gather_ground(nav);
    nav->ground_arrangement = nav->arrangement;
  }
  Rings rings = {0};
  double scale = 1;
  Mesh *mesh = NULL;
  if (ground_trace(nav->ground, radius, &rings, &scale, error)) {
    mesh = mesh_build(&rings, scale);
    if (!mesh) {
      error_set(error, "the outline of the walkable ground crosses itself at radius %g", radius);
    }
  }
  rings_free(&rings);
  nav->bake_count++;
  return mesh;
}

// The entry that holds this mesh, or else an emptied one for it.
static Baked *entry_for(Nav *nav, double radius) {
  Baked *oldest = &nav->baked[0];
  for (int i = 0; i < NAV_KEPT_MESHES; i++) {
    Baked *entry = &nav->baked[i];
    if (entry->mesh && entry->arrangement == nav->arrangement && entry->radius == radius) {
      return entry;
    }
    if (entry->last_used < oldest->last_used) {
      oldest = entry;
    }
  }
  mesh_destroy(oldest->mesh);
  *oldest = (Baked){.arrangement = nav->arrangement, .radius = radius};
  return oldest;
}

bool nav_prepare(Nav *nav, double radius, Error *error) {
  catch_up(nav);
  Baked *entry = entry_for(nav, radius);
  if (!entry->mesh) {
    entry->mesh = bake(nav, radius, error);
  }
  entry->last_used = ++nav->use_count;
  nav->mesh = entry->mesh;
  return nav->mesh != NULL;
}

uint32_t nav_path(Nav *nav, double from_x, double from_y, double to_x, double to_y) {
  return search_path(nav->search, nav->mesh, (Vec2){from_x, from_y}, (Vec2){to_x, to_y},
                     &nav->points);
}

bool nav_nearest(Nav *nav, double x, double y) {
  nav->points = nav->corners.items;
  return mesh_nearest(nav->mesh, (Vec2){x, y}, nav->corners.items);
}

uint32_t nav_cell_count(const Nav *nav) {
  return (uint32_t)nav->mesh->cell_count;
}

uint32_t nav_cell(Nav *nav, uint32_t cell) {
  const Mesh *mesh = nav->mesh;
  const Side *sides = &mesh->sides[mesh->cells[cell].first_side];
  uint32_t count = (uint32_t)mesh->cells[cell].side_count;
  LIST_RESERVE(nav->corners, count);
  for (uint32_t i = 0; i < count; i++) {
    nav->corners.items[i] = vec2_scale(grid_to_vec2(sides[i].start), 1 / mesh->scale);
  }
  nav->points = nav->corners.items;
  return count;
}

bool nav_side_is_wall(const Nav *nav, uint32_t cell, uint32_t side) {
  return nav->mesh->sides[nav->mesh->cells[cell].first_side + (int32_t)side].twin == MESH_WALL;
}

const Vec2 *nav_points(const Nav *nav) {
  return nav->points;
}

uint32_t nav_bake_count(const Nav *nav) {
  return nav->bake_count;
}
