// Finding the objects that have a history.
#include "recall/track.h"
#include "world/shape.h"
#include "world/transform.h"

static SlotList list_in_play(History *history) {
  history->found.count = 0;
  for (size_t group = 0; group < history->groups.count; group++) {
    for (size_t i = 0; i < BUFFER_STRIDE; i++) {
      const Track *track = &history->groups.items[group]->tracks[i];
      if (track_is_linked(history, track) &&
          world_has_flag(history->world, track->slot, OBJECT_IN_PLAY)) {
        LIST_PUSH(history->found, track->slot);
      }
    }
  }
  return (SlotList){history->found.items, (uint32_t)history->found.count};
}

SlotList history_objects(History *history) {
  SlotList list = list_in_play(history);
  if (list.count > 1) {
    world_sort_by_spawn(history->world, history->found.items, list.count);
  }
  return list;
}

// How far the point is from the object's circle, or from the box round any other shape.
static double distance_to(const World *world, uint32_t slot, Vec2 point) {
  Pose pose = world_pose(world, slot);
  pose.position.y -= pose.z; // where it is drawn
  pose.position.y -= fmax(0, fmin(pose.position.y - point.y, world->heights[slot].height));
  const Shape *shape = &world->shapes[slot];
  if (shape->kind == SHAPE_NONE) {
    return vec2_distance(point, pose.position);
  }
  Vec2 half = pose_stretch_box(&pose, shape->half_size);
  Vec2 local = vec2_rotated(vec2_sub(point, pose.position), -pose.angle);
  if (shape_is_round(shape, &pose)) {
    return fmax(0, vec2_length(local) - half.x);
  }
  return vec2_length((Vec2){fmax(0, fabs(local.x) - half.x), fmax(0, fabs(local.y) - half.y)});
}

static bool is_drawn_over(const World *world, uint32_t slot, uint32_t other) {
  if (world->layer[slot] != world->layer[other]) {
    return world->layer[slot] > world->layer[other];
  }
  return world->spawn_number[slot] > world->spawn_number[other];
}

uint32_t history_nearest(History *history, double x, double y, double reach, uint32_t except) {
  const World *world = history->world;
  SlotList candidates = list_in_play(history);
  uint32_t nearest = 0;
  for (uint32_t i = 0; i < candidates.count; i++) {
    uint32_t slot = candidates.slots[i];
    if (slot == except || !world_has_flag(world, slot, OBJECT_SHOWN)) {
      continue;
    }
    double distance = distance_to(world, slot, (Vec2){x, y});
    bool wins_tie = distance == reach && (!nearest || is_drawn_over(world, slot, nearest));
    if (distance < reach || wins_tie) {
      nearest = slot;
      reach = distance;
    }
  }
  return nearest;
}
