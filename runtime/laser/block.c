#include "laser/block.h"

static void set_span(Block *block, uint32_t lane, Vec2 span) {
  block->span_x[lane] = span.x;
  block->span_y[lane] = span.y;
}

void block_set_lane(Block *block, uint32_t lane, uint32_t id, const Edge *edge) {
  uint8_t bit = (uint8_t)(1U << lane);
  block->rounds = edge->round ? block->rounds | bit : block->rounds & ~bit;
  block->edge[lane] = id;
  block->x[lane] = edge->start.x;
  block->y[lane] = edge->start.y;
  set_span(block, lane, edge->round ? (Vec2){0, 0} : edge->span);
}

uint32_t block_pop_lane(Block *block) {
  block->count--;
  block->rounds &= (uint8_t)((1U << block->count) - 1);
  set_span(block, block->count, (Vec2){0, 0});
  return block->edge[block->count];
}

void block_offer_sides(const Block *block, const Edge *edges, Search *search, unsigned lanes,
                       const double *distances) {
  for (; lanes; lanes &= lanes - 1) {
    int lane = __builtin_ctz(lanes);
    const Edge *edge = &edges[block->edge[lane]];
    search_offer(search, edge, distances[lane], edge->index);
  }
}

void block_offer_circles(const Block *block, const Edge *edges, Search *search) {
  for (unsigned lanes = block->rounds; lanes; lanes &= lanes - 1) {
    search_offer_circle(search, &edges[block->edge[__builtin_ctz(lanes)]]);
  }
}
