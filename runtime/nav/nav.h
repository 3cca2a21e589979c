// Shortest paths over a world's walkable shapes and round its obstacles.
//
// Every query sees the world as it is now, and its answer depends on nothing but the shapes: not
// on their slots, their order, or earlier queries. A mesh is baked when a query first needs it,
// and after that only near what has changed.
//
// A query may be made for an `agent`, which is an object's slot or else 0. That leaves out the
// object itself, and each passing obstacle whose box is no nearer to it than `sight`. With no
// agent, `sight` is infinite.
#pragma once

#include "base/error.h"
#include "world/world.h"

enum {
  NAV_KEPT_MESHES = 16,          // the latest used, each for one radius
  NAV_REACH = 100 * 1000 * 1000, // how far a floor may extend from the origin, in pixels
};

typedef enum NavRole {
  NAV_WALKABLE = 1 << 0,
  NAV_OBSTACLE = 1 << 1,
  NAV_PASSING = 1 << 2, // an obstacle that is not worth planning round from afar
} NavRole;

typedef struct Nav Nav;

// The world must outlive it.
Nav *nav_create(World *world);
void nav_destroy(Nav *nav);

// Gives the object in this slot a role, or takes it away. It counts while the object is in play.
void nav_set_role(Nav *nav, uint32_t slot, NavRole role, bool on);

// A whole number that stands for the present shapes: a path stays good for as long as it is the
// same. It is a digest, not a count, so a rewind or a replay brings the same number back.
double nav_revision(Nav *nav, uint32_t agent, double sight);

// Readies the mesh for agents of this radius (finite, not negative). The functions below use the
// mesh that was last readied, so call this before each query.
bool nav_prepare(Nav *nav, double radius, uint32_t agent, double sight, Error *error);

// Finds the shortest path and returns how many points it has, both ends included: 0 if an end is
// off the mesh or there is no way. The points are in nav_points.
uint32_t nav_path(Nav *nav, double from_x, double from_y, double to_x, double to_y);

typedef enum NavLine {
  NAV_LINE_FAILED,
  NAV_LINE_BLOCKED,
  NAV_LINE_CLEAR,
} NavLine;

// Whether a round agent can go straight between two ends. It readies a mesh of its own.
NavLine nav_line(Nav *nav, const Vec2 *ends, double radius, uint32_t agent, double sight,
                 Error *error);

// The closest place to stand, as the first of nav_points. False if there is nowhere.
bool nav_nearest(Nav *nav, double x, double y);

// The mesh's convex cells, for drawing. nav_cell returns how many corners one has, and puts them
// in nav_points, clockwise. Side i runs from corner i to the next.
uint32_t nav_cell_count(const Nav *nav);
uint32_t nav_cell(Nav *nav, uint32_t cell);
bool nav_side_is_wall(const Nav *nav, uint32_t cell, uint32_t side);

// The points of the last answer. Valid until the next query.
const Vec2 *nav_points(const Nav *nav);

// How many patches of mesh have been baked.
uint32_t nav_bake_count(const Nav *nav);
