#include "nav/nav.h"

#include "nav/locate.h"
#include "nav/patches.h"
#include "nav/search.h"
#include "nav/shapes.h"

// Pixels by which a clear line may graze: more than storing its ends as float32 moves it.
static const double GRAZE = 0.02;

typedef struct Baked {
  Patches *patches;
  double radius;
  bool floors_only;
  bool is_current; // for the shapes with this digest
  uint64_t digest;
  uint64_t last_used;
} Baked;

struct Nav {
  Shapes *shapes;
  Pieces pieces;
  Baked baked[NAV_KEPT_MESHES];
  uint64_t use_count;
  uint32_t bake_count;

  Mesh *mesh;
  Search *search;
  const Vec2 *points;
  LIST(Vec2) corners;
};

Nav *nav_create(World *world) {
  Nav *nav = memory_new(1, sizeof *nav);
  nav->shapes = shapes_create(world);
  nav->search = search_create();
  LIST_RESERVE(nav->corners, 1);
  return nav;
}

void nav_destroy(Nav *nav) {
  for (int i = 0; i < NAV_KEPT_MESHES; i++) {
    patches_destroy(nav->baked[i].patches);
  }
  search_destroy(nav->search);
  shapes_destroy(nav->shapes);
  LIST_FREE(nav->pieces);
  LIST_FREE(nav->corners);
  memory_free(nav);
}

void nav_set_role(Nav *nav, uint32_t slot, NavRole role, bool on) {
  shapes_set_role(nav->shapes, slot, role, on);
}

double nav_revision(Nav *nav, uint32_t agent, double sight) {
  return (double)(shapes_digest(nav->shapes, (Selection){.agent = agent, sight}) >> 11);
}

// The entry that holds this mesh, or else an emptied one for it.
static Baked *entry_for(Nav *nav, double radius, bool floors_only) {
  Baked *oldest = &nav->baked[0];
  for (int i = 0; i < NAV_KEPT_MESHES; i++) {
    Baked *entry = &nav->baked[i];
    if (entry->patches && entry->radius == radius && entry->floors_only == floors_only) {
      return entry;
    }
    if (entry->last_used < oldest->last_used) {
      oldest = entry;
    }
  }
  patches_destroy(oldest->patches);
  *oldest = (Baked){patches_create(radius), radius, .floors_only = floors_only};
  return oldest;
}

static bool check_reach(Vec2 corner, Error *error) {
  return fmax(fabs(corner.x), fabs(corner.y)) <= NAV_REACH ||
         error_set(error, "a walkable shape reaches (%g, %g); keep it within %d pixels", corner.x,
                   corner.y, NAV_REACH);
}

static bool prepare(Nav *nav, double radius, Selection selection, Error *error) {
  uint64_t digest = shapes_digest(nav->shapes, selection);
  Baked *entry = entry_for(nav, radius, selection.floors_only);
  entry->last_used = ++nav->use_count;
  if (!entry->is_current || entry->digest != digest) {
    Box floors = shapes_gather(nav->shapes, selection, &nav->pieces);
    if (!check_reach(floors.min, error) || !check_reach(floors.max, error)) {
      return false;
    }
    nav->bake_count += patches_update(entry->patches, &nav->pieces, floors);
    entry->is_current = true;
    entry->digest = digest;
  }
  nav->mesh = patches_mesh(entry->patches);
  return true;
}

bool nav_prepare(Nav *nav, double radius, uint32_t agent, double sight, Error *error) {
  return prepare(nav, radius, (Selection){.agent = agent, sight}, error);
}

uint32_t nav_path(Nav *nav, double from_x, double from_y, double to_x, double to_y) {
  return search_path(nav->search, nav->mesh, (Vec2){from_x, from_y}, (Vec2){to_x, to_y}, INFINITY,
                     &nav->points);
}

NavLine nav_line(Nav *nav, const Vec2 *ends, double radius, uint32_t agent, double sight,
                 Error *error) {
  // An agent with some width can be held against the obstacles themselves, so that moving ones need
  // no bake. One with none may run along an obstacle but not between two, which takes the mesh.
  bool has_width = radius > 2 * GRAZE;
  Selection selection = {agent, sight, .floors_only = has_width};
  if (!prepare(nav, radius, selection, error)) {
    return NAV_LINE_FAILED;
  }
  if (has_width && shapes_block(nav->shapes, selection, ends[0], ends[1], radius - GRAZE)) {
    return NAV_LINE_BLOCKED;
  }
  double length = vec2_distance(ends[0], ends[1]);
  uint32_t count =
      search_path(nav->search, nav->mesh, ends[0], ends[1], length + GRAZE, &nav->points);
  for (uint32_t i = 1; i + 1 < count; i++) {
    Vec2 offset = vec2_sub(nav->points[i], ends[0]);
    if (fabs(vec2_cross(vec2_sub(ends[1], ends[0]), offset)) > GRAZE * length) {
      return NAV_LINE_BLOCKED;
    }
  }
  return count > 0 ? NAV_LINE_CLEAR : NAV_LINE_BLOCKED;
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
  const Cell *found = mesh_cell(mesh, (int32_t)cell);
  const Side *sides = &mesh->sides[found->first_side];
  uint32_t count = (uint32_t)found->side_count;
  LIST_RESERVE(nav->corners, count);
  for (uint32_t i = 0; i < count; i++) {
    nav->corners.items[i] = vec2_scale(grid_to_vec2(sides[i].start), 1 / mesh->scale);
  }
  nav->points = nav->corners.items;
  return count;
}

bool nav_side_is_wall(const Nav *nav, uint32_t cell, uint32_t side) {
  const Cell *found = mesh_cell(nav->mesh, (int32_t)cell);
  return nav->mesh->sides[found->first_side + (int32_t)side].twin == MESH_WALL;
}

const Vec2 *nav_points(const Nav *nav) {
  return nav->points;
}

uint32_t nav_bake_count(const Nav *nav) {
  return nav->bake_count;
}
