// The slow, plain way to a shortest path, sharing no code with the mesh: Dijkstra's algorithm over
// the corners of convex blocks in a square yard.
#pragma once

#include "base/vec.h"

enum {
  YARD_SIZE = 200,
  MAX_BLOCKS = 48,
  MAX_NODES = 4 * MAX_BLOCKS + 2,
};

// A convex quadrilateral, clockwise on screen.
typedef struct Block {
  Vec2 corners[4];
} Block;

typedef struct Layout {
  Block blocks[MAX_BLOCKS];
  int count;
  double margin; // inside the yard's edge
} Layout;

static inline Vec2 outward(const Block *block, int side) {
  Vec2 along = vec2_normalized(vec2_sub(block->corners[(side + 1) % 4], block->corners[side]));
  return (Vec2){along.y, -along.x};
}

// Every block grown with mitred corners.
static inline Layout layout_grown(const Layout *layout, double distance) {
  Layout grown = {.count = layout->count, .margin = distance};
  for (int i = 0; i < layout->count; i++) {
    for (int k = 0; k < 4; k++) {
      Vec2 a = outward(&layout->blocks[i], (k + 3) % 4);
      Vec2 b = outward(&layout->blocks[i], k);
      Vec2 mitre = vec2_scale(vec2_add(a, b), distance / (1 + vec2_dot(a, b)));
      grown.blocks[i].corners[k] = vec2_add(layout->blocks[i].corners[k], mitre);
    }
  }
  return grown;
}

static inline bool block_cuts(const Block *block, Vec2 from, Vec2 to) {
  double enter = 0;
  double leave = 1;
  for (int k = 0; k < 4; k++) {
    Vec2 along = vec2_sub(block->corners[(k + 1) % 4], block->corners[k]);
    double a = vec2_cross(along, vec2_sub(from, block->corners[k])) - 1e-7;
    double b = vec2_cross(along, vec2_sub(to, block->corners[k])) - 1e-7;
    if (a <= 0 && b <= 0) {
      return false;
    }
    enter = a < 0 ? fmax(enter, a / (a - b)) : enter;
    leave = b < 0 ? fmin(leave, a / (a - b)) : leave;
  }
  return enter < leave;
}

static inline bool layout_sees(const Layout *layout, Vec2 from, Vec2 to) {
  double low = fmin(fmin(from.x, from.y), fmin(to.x, to.y));
  double high = fmax(fmax(from.x, from.y), fmax(to.x, to.y));
  bool clear = low >= layout->margin && high <= YARD_SIZE - layout->margin;
  for (int i = 0; clear && i < layout->count; i++) {
    clear = !block_cuts(&layout->blocks[i], from, to);
  }
  return clear;
}

// The shortest path's length, or -1 if there is none.
static inline double layout_walk(const Layout *layout, Vec2 from, Vec2 to) {
  Vec2 nodes[MAX_NODES] = {from, to};
  double walked[MAX_NODES] = {0, INFINITY};
  bool settled[MAX_NODES] = {false};
  int count = 2;
  for (int i = 0; i < 4 * layout->count; i++, count++) {
    nodes[count] = layout->blocks[i / 4].corners[i % 4];
    walked[count] = INFINITY;
  }
  for (int at = 0; at != 1;) {
    settled[at] = true;
    int next = 1;
    for (int i = 1; i < count; i++) {
      double length = walked[at] + vec2_distance(nodes[at], nodes[i]);
      if (length < walked[i] && layout_sees(layout, nodes[at], nodes[i])) {
        walked[i] = length;
      }
      next = !settled[i] && walked[i] < walked[next] ? i : next;
    }
    at = next;
  }
  return walked[1] < INFINITY ? walked[1] : -1;
}
