// Each mirror is an upright quad, in Embree's best hierarchy, and rays run at half its height.
#include <embree3/rtcore.h>

#include "base/memory.h"
#include "workload.h"

static RTCScene scene;
static Vec2 *normals;

void entrant_build(const Mirror *mirrors, int count) {
  RTCDevice device = rtcNewDevice("threads=1");
  RTCGeometry quads = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_QUAD);
  Float3 *corners = rtcSetNewGeometryBuffer(quads, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                            sizeof(Float3), 4 * (size_t)count);
  unsigned *indices = rtcSetNewGeometryBuffer(quads, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4,
                                              4 * sizeof(unsigned), (size_t)count);
  normals = memory_new((size_t)count, sizeof *normals);
  for (unsigned i = 0; i < 4 * (unsigned)count; i++) {
    const Mirror *mirror = &mirrors[i / 4];
    Vec2 end = i % 4 == 0 || i % 4 == 3 ? mirror->from : mirror->to;
    corners[i] = (Float3){(float)end.x, (float)end.y, i % 4 < 2 ? -1 : 1};
    indices[i] = i;
    normals[i / 4] = vec2_rotated((Vec2){0, 1}, mirror->angle);
  }
  rtcCommitGeometry(quads);
  scene = rtcNewScene(device);
  rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
  rtcAttachGeometry(scene, quads);
  rtcCommitScene(scene);
}

bool entrant_cast(const Vec2 *origin, const Vec2 *direction, Bounce *bounce) {
  struct RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  struct RTCRayHit query = {
      .ray = {.org_x = (float)origin->x,
              .org_y = (float)origin->y,
              .dir_x = (float)direction->x,
              .dir_y = (float)direction->y,
              .tfar = RAY_RANGE,
              .mask = ~0U},
      .hit = {.geomID = RTC_INVALID_GEOMETRY_ID},
  };
  rtcIntersect1(scene, &context, &query);
  if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) {
    return false;
  }
  *bounce = (Bounce){normals[query.hit.primID], query.ray.tfar};
  return true;
}
