// Usage: navigation_recast MAP [OUTLINE_ERROR]
//
// Recast gets its best case: one voxel for each map cell, the walls marked as boxes, and no detail
// mesh. With an outline error of 0 it keeps the walls where they are, as Retrace does.
#include <cstdlib>

#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

#include "bench.h"
extern "C" {
#include "map.h"
}

static const int AGENT_HEIGHT = 3;
static const int MAX_CORRIDOR = 4096;

static void require(bool done, const char *step) {
  if (!done) {
    fprintf(stderr, "Recast failed to %s\n", step);
    exit(1);
  }
}

static rcCompactHeightfield *voxelise(rcContext *context, const Map *map) {
  float width = (float)map->width;
  float depth = (float)map->height;
  const float low[] = {0, -1, 0};
  const float high[] = {width, 8, depth};
  const float floor[] = {0, 0, 0, 0, 0, depth, width, 0, depth, width, 0, 0};
  const int triangles[] = {0, 1, 2, 0, 2, 3};
  const unsigned char areas[] = {RC_WALKABLE_AREA, RC_WALKABLE_AREA};

  rcHeightfield *solid = rcAllocHeightfield();
  rcCompactHeightfield *open = rcAllocCompactHeightfield();
  require(rcCreateHeightfield(context, *solid, map->width, map->height, low, high, 1, 1) &&
              rcRasterizeTriangles(context, floor, 4, triangles, areas, 2, *solid) &&
              rcBuildCompactHeightfield(context, AGENT_HEIGHT, 1, *solid, *open),
          "voxelise");
  rcFreeHeightField(solid);
  for (const Wall *wall = map->walls; wall < map->walls + map->wall_count; wall++) {
    const float from[] = {(float)wall->x + 0.25F, -1, (float)wall->y + 0.25F};
    const float to[] = {from[0] + (float)wall->width - 0.5F, 8,
                        from[2] + (float)wall->height - 0.5F};
    rcMarkBoxArea(context, from, to, RC_NULL_AREA, *open);
  }
  return open;
}

static dtNavMesh *to_detour(rcPolyMesh *polygons) {
  for (int i = 0; i < polygons->npolys; i++) {
    polygons->flags[i] = 1;
  }
  dtNavMeshCreateParams params = {};
  params.verts = polygons->verts;
  params.vertCount = polygons->nverts;
  params.polys = polygons->polys;
  params.polyAreas = polygons->areas;
  params.polyFlags = polygons->flags;
  params.polyCount = polygons->npolys;
  params.nvp = polygons->nvp;
  params.walkableHeight = AGENT_HEIGHT;
  params.walkableClimb = params.cs = params.ch = 1;
  params.buildBvTree = true;
  dtVcopy(params.bmin, polygons->bmin);
  dtVcopy(params.bmax, polygons->bmax);

  unsigned char *data = nullptr;
  int size = 0;
  dtNavMesh *mesh = dtAllocNavMesh();
  require(dtCreateNavMeshData(&params, &data, &size) &&
              dtStatusSucceed(mesh->init(data, size, DT_TILE_FREE_DATA)),
          "make the Detour mesh");
  return mesh;
}

static dtNavMesh *bake(const Map *map, float outline_error) {
  rcContext context(false);
  rcCompactHeightfield *open = voxelise(&context, map);
  rcContourSet *contours = rcAllocContourSet();
  rcPolyMesh *polygons = rcAllocPolyMesh();
  require(rcBuildDistanceField(&context, *open) && rcBuildRegions(&context, *open, 0, 0, 400) &&
              rcBuildContours(&context, *open, outline_error, 0, *contours) &&
              rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons),
          "build polygons");
  dtNavMesh *mesh = to_detour(polygons);
  rcFreeCompactHeightfield(open);
  rcFreeContourSet(contours);
  rcFreePolyMesh(polygons);
  return mesh;
}

// Adds the path's length to the total, and returns whether it reached its goal.
static bool travel(const dtNavMeshQuery *query, const Journey *journey, double *length) {
  static dtPolyRef corridor[MAX_CORRIDOR];
  static float points[3 * MAX_CORRIDOR];
  static const dtQueryFilter filter;
  const float from[] = {(float)journey->from_x, 1, (float)journey->from_y};
  const float to[] = {(float)journey->to_x, 1, (float)journey->to_y};
  const float reach[] = {1, 4, 1};
  dtPolyRef first = 0;
  dtPolyRef last = 0;
  int corridor_size = 0;
  int count = 0;
  query->findNearestPoly(from, reach, &filter, &first, nullptr);
  query->findNearestPoly(to, reach, &filter, &last, nullptr);
  query->findPath(first, last, from, to, &filter, corridor, &corridor_size, MAX_CORRIDOR);
  query->findStraightPath(from, to, corridor, corridor_size, points, nullptr, nullptr, &count,
                          MAX_CORRIDOR);
  for (const float *point = points + 3; point < points + 3L * count; point += 3) {
    *length += dtVdist2D(point - 3, point);
  }
  return corridor_size > 0 && corridor[corridor_size - 1] == last;
}

int main(int argc, char **argv) {
  const Map *map = map_load(argc > 1 ? argv[1] : "town");
  float outline_error = argc > 2 ? strtof(argv[2], nullptr) : 0;

  double started = bench_seconds();
  for (int i = 1; i < MAP_BAKES; i++) {
    dtFreeNavMesh(bake(map, outline_error));
  }
  const dtNavMesh *mesh = bake(map, outline_error);
  bench_report("bake_ms", (bench_seconds() - started) * 1e3 / MAP_BAKES);

  dtNavMeshQuery *query = dtAllocNavMeshQuery();
  require(dtStatusSucceed(query->init(mesh, 8192)), "start a query");
  int queries = MAP_REPEATS * MAP_JOURNEYS;
  int arrivals = 0;
  double length = 0;
  started = bench_seconds();
  for (int i = 0; i < queries; i++) {
    arrivals += travel(query, &map->journeys[i % MAP_JOURNEYS], &length) ? 1 : 0;
  }
  bench_report("query_us", (bench_seconds() - started) * 1e6 / queries);
  bench_report("mean_length", length / queries);
  bench_report("arrivals", arrivals);
  bench_report("cells", mesh->getTile(0)->header->polyCount);
  dtFreeNavMeshQuery(query);
  return 0;
}
