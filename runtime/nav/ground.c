#include "nav/ground.h"

#include "base/hash.h"
#include "geometry/polygon.h"

// Grid steps. Floors closer than twice this are joined, and a thin wall is twice this thick.
static const double HAIR = 4;

// Pixels. An outline that is on average thinner than this has no area.
static const double FLAT = 1.0 / 1024;

// How many radii a moved corner can reach: a right angle, and one that is cut off.
static const double BLUNT_REACH = 1.45;
static const double SHARP_REACH = OUTLINE_MITRE_LIMIT + 0.2;

// Two floors make a corner where they cross, so only upright ones are sure to make it blunt.
static bool is_blunt(const Piece *piece) {
  const Vec2 *corners = piece->corners;
  Vec2 in = vec2_sub(corners[0], corners[piece->count - 1]);
  for (uint32_t i = 0; i < piece->count; i++) {
    Vec2 out = vec2_sub(corners[(i + 1) % piece->count], corners[i]);
    double lengths = vec2_length(in) * vec2_length(out);
    if (lengths == 0 || vec2_dot(in, out) < -0.01 * lengths ||
        (piece->is_floor && out.x != 0 && out.y != 0)) {
      return false;
    }
    in = out;
  }
  return true;
}

Piece ground_piece(const Vec2 *corners, uint32_t count, bool is_floor) {
  Piece piece = {
      {corners[0], corners[0]}, hash_integer(0, is_floor), corners, count, .is_floor = is_floor};
  for (uint32_t i = 0; i < count; i++) {
    piece.box = box_including(piece.box, corners[i]);
    piece.digest = hash_number(hash_number(piece.digest, corners[i].x), corners[i].y);
  }
  piece.is_flat = count < 3 || fabs(polygon_area(corners, count)) <=
                                   polygon_perimeter(corners, count) * FLAT / 2;
  piece.is_blunt = piece.is_flat || is_blunt(&piece);
  return piece;
}

Box ground_surroundings(Gauge gauge, Box box, bool is_blunt) {
  double margin = gauge.radius * (is_blunt ? BLUNT_REACH : SHARP_REACH) + 16 * HAIR / gauge.scale;
  return box_grown(box_scaled(box, 1 / gauge.scale), margin);
}

static void add_thin_wall(Edges *edges, Corners *corners, Vec2 from, Vec2 to, Box window) {
  Vec2 along = vec2_distance(from, to) > 0 ? vec2_normalized(vec2_sub(to, from)) : (Vec2){1, 0};
  Vec2 across = {-along.y, along.x};
  Vec2 side = vec2_scale(across, HAIR);
  from = vec2_sub(from, vec2_scale(along, HAIR));
  to = vec2_add(to, vec2_scale(along, HAIR));
  LIST_PUSH(*corners, (Corner){vec2_sub(from, side), along});
  LIST_PUSH(*corners, (Corner){vec2_sub(to, side), across});
  LIST_PUSH(*corners, (Corner){vec2_add(to, side), vec2_scale(along, -1)});
  LIST_PUSH(*corners, (Corner){vec2_add(from, side), vec2_scale(across, -1)});
  outline_add_polygon(edges, corners, window);
}

static void add_piece(Edges *edges, Corners *corners, const Piece *piece, double scale,
                      Box window) {
  for (uint32_t i = 0; i < piece->count; i++) {
    Vec2 from = vec2_scale(piece->corners[i], scale);
    Vec2 to = vec2_scale(piece->corners[i + 1 < piece->count ? i + 1 : 0], scale);
    if (!piece->is_flat) {
      LIST_PUSH(*corners, (Corner){from, vec2_normalized(vec2_sub(to, from))});
    } else if (i + 1 < piece->count) {
      add_thin_wall(edges, corners, from, to, window);
    }
  }
  outline_add_polygon(edges, corners, window);
}

// Positions are float32, so floors that were meant to meet can leave a crack.
static void close_cracks(Edges *floors, Box window) {
  Box room = box_grown(window, 8 * HAIR);
  Outline joined = outline_create(floors, &(Edges){0});
  outline_shrink(&joined, -HAIR, room);
  outline_shrink(&joined, HAIR, room);
  LIST_FREE(*floors);
  *floors = joined.edges;
  LIST_FREE(joined.ends);
}

// The surroundings in whole grid steps, and no larger than the grid.
static Box window_of(Box surroundings, double scale) {
  Box box = box_scaled(surroundings, scale);
  return (Box){{fmax(floor(box.min.x), -GRID_LIMIT), fmax(floor(box.min.y), -GRID_LIMIT)},
               {fmin(ceil(box.max.x), GRID_LIMIT), fmin(ceil(box.max.y), GRID_LIMIT)}};
}

Outline ground_trace(Gauge gauge, Box box, Box surroundings, const Pieces *pieces) {
  size_t floor_count = 0;
  for (size_t i = 0; i < pieces->count; i++) {
    floor_count += pieces->items[i]->is_floor;
  }
  if (floor_count == 0 || gauge.radius * gauge.scale >= GRID_LIMIT) {
    return (Outline){0};
  }
  // With no edge to move, the first overlay can cut out the box as well.
  bool is_final = gauge.radius == 0 && floor_count == 1;
  Box window = is_final ? box : window_of(surroundings, gauge.scale);
  Corners corners = {0};
  Edges floors = {0};
  Edges holes = {0};
  for (size_t i = 0; i < pieces->count; i++) {
    const Piece *piece = pieces->items[i];
    add_piece(piece->is_floor ? &floors : &holes, &corners, piece, gauge.scale, window);
  }
  if (floor_count > 1) {
    close_cracks(&floors, window);
  }
  Outline outline = outline_create(&floors, &holes);
  if (!is_final) {
    outline_shrink(&outline, gauge.radius * gauge.scale, box);
  }
  LIST_FREE(corners);
  LIST_FREE(floors);
  LIST_FREE(holes);
  return outline;
}
