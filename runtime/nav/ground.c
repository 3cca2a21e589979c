#include "nav/ground.h"

#include <geos_c.h>

#include "geometry/polygon.h"
#include "nav/clusters.h"

static const double FINEST_SCALE = 4096;

// Pixels. Floors closer than twice this are joined, and a line obstacle is twice this thick.
static const double HAIR = 1.0 / 1024;

// A corner sharper than 23 degrees is cut off at this many radii.
static const double MITRE_LIMIT = 5;

// Every function here that takes a geometry without const frees it, and passes NULL (a failure,
// which GEOS has reported to on_error) along.
typedef GEOSGeometry Geometry;
typedef LIST(Geometry *) Geometries;

struct Ground {
  GEOSContextHandle_t geos;
  Error failure;
  Geometries floors, obstacles;
  Geometry *open; // made by the first trace
};

static void on_error(const char *message, void *ground) {
  error_set(&((Ground *)ground)->failure, "%s", message);
}

static void discard(const Ground *ground, Geometry *geometry) {
  if (geometry) {
    GEOSGeom_destroy_r(ground->geos, geometry);
  }
}

static void discard_all(const Ground *ground, Geometries *list) {
  for (size_t i = 0; i < list->count; i++) {
    discard(ground, list->items[i]);
  }
  LIST_FREE(*list);
}

Ground *ground_create(void) {
  Ground *ground = memory_new(1, sizeof *ground);
  ground->geos = GEOS_init_r();
  GEOSContext_setErrorMessageHandler_r(ground->geos, on_error, ground);
  return ground;
}

void ground_destroy(Ground *ground) {
  if (!ground) {
    return;
  }
  discard_all(ground, &ground->floors);
  discard_all(ground, &ground->obstacles);
  discard(ground, ground->open);
  GEOS_finish_r(ground->geos);
  memory_free(ground);
}

static Geometry *grown_copy(const Ground *ground, const Geometry *geometry, double distance) {
  return GEOSBufferWithStyle_r(ground->geos, geometry, distance, 1, GEOSBUF_CAP_SQUARE,
                               GEOSBUF_JOIN_MITRE, MITRE_LIMIT);
}

static Geometry *grown(const Ground *ground, Geometry *geometry, double distance) {
  Geometry *result = geometry ? grown_copy(ground, geometry, distance) : NULL;
  discard(ground, geometry);
  return result;
}

static GEOSCoordSequence *sequence_of(const Ground *ground, const Vec2 *corners, uint32_t count,
                                      uint32_t length) {
  GEOSCoordSequence *sequence = GEOSCoordSeq_create_r(ground->geos, length, 2);
  for (uint32_t i = 0; i < length; i++) {
    GEOSCoordSeq_setXY_r(ground->geos, sequence, i, corners[i % count].x, corners[i % count].y);
  }
  return sequence;
}

static Geometry *polygon_of(const Ground *ground, const Vec2 *corners, uint32_t count) {
  GEOSCoordSequence *sequence = sequence_of(ground, corners, count, count + 1);
  Geometry *ring = GEOSGeom_createLinearRing_r(ground->geos, sequence);
  Geometry *polygon = ring ? GEOSGeom_createPolygon_r(ground->geos, ring, NULL, 0) : NULL;
  // An outline may touch itself, as a keyhole does. GEOS wants that rebuilt as a shell and a hole.
  if (polygon && count > 4 && GEOSisValid_r(ground->geos, polygon) != 1) {
    return grown(ground, polygon, 0);
  }
  return polygon;
}

static Geometry *thin_wall_of(const Ground *ground, const Vec2 *corners, uint32_t count) {
  GEOSCoordSequence *sequence = sequence_of(ground, corners, count, count);
  return grown(ground, GEOSGeom_createLineString_r(ground->geos, sequence), HAIR);
}

// Whether the outline is on average too thin for the grid to hold.
static bool is_flat(const Vec2 *corners, uint32_t count) {
  double perimeter = polygon_perimeter(corners, count);
  return count < 3 || fabs(polygon_area(corners, count)) <= perimeter * HAIR / 2;
}

static void keep(Geometries *list, Geometry *geometry) {
  if (geometry) {
    LIST_PUSH(*list, geometry);
  }
}

void ground_add_floor(Ground *ground, const Vec2 *corners, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if (fabs(corners[i].x) > GROUND_REACH || fabs(corners[i].y) > GROUND_REACH) {
      error_set(&ground->failure, "a walkable one reaches (%g, %g); keep it within %d pixels",
                corners[i].x, corners[i].y, GROUND_REACH);
      return;
    }
  }
  if (!is_flat(corners, count)) {
    keep(&ground->floors, polygon_of(ground, corners, count));
  }
}

void ground_add_obstacle(Ground *ground, const Vec2 *corners, uint32_t count) {
  if (count >= 2) {
    keep(&ground->obstacles, is_flat(corners, count) ? thin_wall_of(ground, corners, count)
                                                     : polygon_of(ground, corners, count));
  }
}

static Box box_of(const Ground *ground, const Geometry *geometry) {
  Box box = {0};
  if (GEOSisEmpty_r(ground->geos, geometry) == 0) {
    GEOSGeom_getExtent_r(ground->geos, geometry, &box.min.x, &box.min.y, &box.max.x, &box.max.y);
  }
  return box;
}

// Empties the list into one geometry.
static Geometry *collected(const Ground *ground, int type, Geometries *list) {
  unsigned count = (unsigned)list->count;
  list->count = 0;
  return GEOSGeom_createCollection_r(ground->geos, type, list->items, count);
}

// Empties the cluster, and adds the polygons of its union to the parts.
static void join_cluster(const Ground *ground, Geometries *cluster, Geometries *parts) {
  bool is_single = cluster->count == 1;
  Geometry *all = is_single ? cluster->items[--cluster->count]
                            : collected(ground, GEOS_GEOMETRYCOLLECTION, cluster);
  Geometry *whole = all && !is_single ? GEOSUnaryUnion_r(ground->geos, all) : all;
  for (int i = 0; whole && i < GEOSGetNumGeometries_r(ground->geos, whole); i++) {
    const Geometry *part = GEOSGetGeometryN_r(ground->geos, whole, i);
    if (GEOSisEmpty_r(ground->geos, part) == 0) {
      keep(parts, GEOSGeom_clone_r(ground->geos, part));
    }
  }
  discard(ground, is_single ? NULL : whole);
  discard(ground, all);
}

// Empties the list into its union. GEOS would overlay every shape with the rest, touching or not,
// so it is given one cluster at a time.
static Geometry *joined(const Ground *ground, Geometries *list) {
  uint32_t count = (uint32_t)list->count;
  Clustered *order = memory_new(count + 1, sizeof *order);
  for (uint32_t i = 0; i < count; i++) {
    order[i] = (Clustered){.box = box_of(ground, list->items[i]), .item = i};
  }
  clusters_gather(order, count);

  Geometries cluster = {0};
  Geometries parts = {0};
  for (uint32_t i = 0; i < count; i++) {
    LIST_PUSH(cluster, list->items[order[i].item]);
    if (i + 1 == count || order[i + 1].cluster != order[i].cluster) {
      join_cluster(ground, &cluster, &parts);
    }
  }
  list->count = 0;
  Geometry *result = collected(ground, GEOS_MULTIPOLYGON, &parts);
  LIST_FREE(cluster);
  LIST_FREE(parts);
  memory_free(order);
  return result;
}

static Geometry *open_ground(Ground *ground) {
  size_t floor_count = ground->floors.count;
  Geometry *floor = joined(ground, &ground->floors);
  if (floor_count > 1) {
    // Positions are float32, so floors that were meant to meet can leave a crack.
    floor = grown(ground, grown(ground, floor, HAIR), -HAIR);
  }
  if (!floor || floor_count == 0 || ground->obstacles.count == 0) {
    return floor;
  }
  Geometry *blocked = joined(ground, &ground->obstacles);
  Geometry *open = blocked ? GEOSDifference_r(ground->geos, floor, blocked) : NULL;
  discard(ground, floor);
  discard(ground, blocked);
  return open;
}

// Appends a ring without the points that lie along its straight runs.
static void append_corners(Rings *rings, const GridPoint *points, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if (grid_turn(points[(i + count - 1) % count], points[i], points[(i + 1) % count]) != 0) {
      LIST_PUSH(rings->points, points[i]);
    }
  }
  LIST_PUSH(rings->ends, (uint32_t)rings->points.count);
}

// Returns whether every point was on the grid already.
static bool read_ring(const Ground *ground, const Geometry *ring, double scale, Rings *rings) {
  const GEOSCoordSequence *sequence = GEOSGeom_getCoordSeq_r(ground->geos, ring);
  unsigned size = 0;
  GEOSCoordSeq_getSize_r(ground->geos, sequence, &size);
  GridPoint *points = memory_new(size + 1, sizeof *points);
  uint32_t count = 0;
  bool exact = true;
  for (unsigned i = 0; i < size; i++) {
    Vec2 p;
    GEOSCoordSeq_getXY_r(ground->geos, sequence, i, &p.x, &p.y);
    p = vec2_scale(p, scale);
    points[count] = (GridPoint){(int32_t)lround(p.x), (int32_t)lround(p.y)};
    exact = exact && points[count].x == p.x && points[count].y == p.y;
    count += count == 0 || !grid_equal(points[count], points[count - 1]);
  }
  append_corners(rings, points, count > 0 ? count - 1 : 0); // the last repeats the first
  memory_free(points);
  return exact;
}

// Replaces the rings with the area's. Returns whether every point was on the grid already.
static bool read_rings(const Ground *ground, const Geometry *area, double scale, Rings *rings) {
  GEOSContextHandle_t geos = ground->geos;
  rings->points.count = rings->ends.count = 0;
  bool exact = true;
  for (int i = 0; i < GEOSGetNumGeometries_r(geos, area); i++) {
    const Geometry *part = GEOSGetGeometryN_r(geos, area, i);
    if (GEOSGeomTypeId_r(geos, part) != GEOS_POLYGON) {
      continue;
    }
    exact &= read_ring(ground, GEOSGetExteriorRing_r(geos, part), scale, rings);
    for (int hole = 0; hole < GEOSGetNumInteriorRings_r(geos, part); hole++) {
      exact &= read_ring(ground, GEOSGetInteriorRingN_r(geos, part, hole), scale, rings);
    }
  }
  return exact;
}

// Rounding alone can make edges cross, so an area that is off the grid is snapped by GEOS first.
static bool snap_rings(const Ground *ground, const Geometry *area, double scale, Rings *rings) {
  if (read_rings(ground, area, scale, rings)) {
    return true;
  }
  Geometry *snapped = GEOSGeom_setPrecision_r(ground->geos, area, 1 / scale, 0);
  if (!snapped) {
    return false;
  }
  read_rings(ground, snapped, scale, rings);
  discard(ground, snapped);
  return true;
}

// How far the open ground extends from the origin along either axis.
static double reach_of(const Ground *ground) {
  Box box = box_of(ground, ground->open);
  return fmax(fmax(-box.min.x, box.max.x), fmax(-box.min.y, box.max.y));
}

static bool trace_open(const Ground *ground, double radius, Rings *rings, double *scale) {
  double reach = reach_of(ground);
  for (*scale = FINEST_SCALE; reach * *scale > GRID_LIMIT;) {
    *scale /= 2;
  }
  if (radius >= reach) {
    return true;
  }
  if (radius == 0) {
    return snap_rings(ground, ground->open, *scale, rings);
  }
  Geometry *shrunk = grown_copy(ground, ground->open, -radius);
  bool traced = shrunk && snap_rings(ground, shrunk, *scale, rings);
  discard(ground, shrunk);
  return traced;
}

bool ground_trace(Ground *ground, double radius, Rings *rings, double *scale, Error *error) {
  if (!ground->open && ground->failure.message[0] == '\0') {
    ground->open = open_ground(ground);
    if (ground->failure.message[0] != '\0') {
      discard(ground, ground->open); // a cluster is missing from it
      ground->open = NULL;
    }
  }
  if (!ground->open || !trace_open(ground, radius, rings, scale)) {
    return error_set(error, "the walkable and obstacle shapes could not be combined: %s",
                     ground->failure.message);
  }
  return true;
}
