// The tests of one ray against a block, for each kind of processor. Private to this module.
//
// All do the same operations in the same order on doubles, so all give the same bits.
#pragma once

#include "laser/block.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

// Lets the search consider the block's edges, which index `edges`. Crossings further than `limit`
// may be left out.
typedef void Kernel(const Block *block, const Edge *edges, double limit, Search *search);

// Offers the `crossed` lanes. One that is alone the nearest nearly always settles it, and trying
// that first spares branches that no processor could predict.
static inline void offer_nearest(const Block *block, const Edge *edges, Search *search,
                                 unsigned crossed, unsigned nearest, const double *distances) {
  int lane = __builtin_ctz(nearest);
  const Edge *edge = &edges[block->edge[lane]];
  search_offer(search, edge, distances[lane], edge->index);
  if (search->edge != edge || nearest != 1U << lane) {
    block_offer_sides(block, edges, search, crossed, distances);
  }
}

// `share` is how far along the edge the ray's line crosses it. Taking the distance from that keeps
// it within the edge even when the two are all but parallel, which the grid relies on.
static inline void test_scalar(const Block *block, const Edge *edges, double limit,
                               Search *search) {
  const Ray *ray = &search->ray;
  double distances[BLOCK_LANES] = {0};
  unsigned crossed = 0;
  for (unsigned lane = 0; lane < block->count; lane++) {
    Vec2 start = {block->x[lane] - ray->origin.x, block->y[lane] - ray->origin.y};
    Vec2 span = {block->span_x[lane], block->span_y[lane]};
    double share = vec2_cross(start, ray->direction) / vec2_cross(ray->direction, span);
    double distance = vec2_dot(start, ray->direction) + share * vec2_dot(span, ray->direction);
    unsigned on_edge = (share >= 0) & (share <= 1);
    unsigned in_reach = (distance >= ray->after.distance) & (distance <= limit);
    distances[lane] = distance;
    crossed |= (on_edge & in_reach) << lane;
  }
  block_offer_sides(block, edges, search, crossed, distances);
  if (block->rounds) {
    block_offer_circles(block, edges, search);
  }
}

#if defined(__x86_64__)

__attribute__((target("avx2"))) static inline void test_avx2(const Block *block, const Edge *edges,
                                                             double limit, Search *search) {
  const Ray *ray = &search->ray;
  double dx = ray->direction.x;
  double dy = ray->direction.y;
  double distances[BLOCK_LANES];
  unsigned crossed = 0;
  __m256d least = _mm256_set1_pd(INFINITY);
  for (unsigned lane = 0; lane < BLOCK_LANES; lane += 4) {
    __m256d x = _mm256_loadu_pd(&block->x[lane]) - ray->origin.x;
    __m256d y = _mm256_loadu_pd(&block->y[lane]) - ray->origin.y;
    __m256d span_x = _mm256_loadu_pd(&block->span_x[lane]);
    __m256d span_y = _mm256_loadu_pd(&block->span_y[lane]);
    __m256d share = (x * dy - y * dx) / (dx * span_y - dy * span_x);
    __m256d distance = (x * dx + y * dy) + share * (span_x * dx + span_y * dy);
    __m256i on_edge = (share >= 0) & (share <= 1);
    __m256i in_reach = (distance >= ray->after.distance) & (distance <= limit);
    __m256d counts = _mm256_castsi256_pd(on_edge & in_reach);
    distance = _mm256_blendv_pd(_mm256_set1_pd(INFINITY), distance, counts);
    least = _mm256_min_pd(least, distance);
    _mm256_storeu_pd(&distances[lane], distance);
    crossed |= (unsigned)_mm256_movemask_pd(counts) << lane;
  }
  if (crossed) {
    least = _mm256_min_pd(least, _mm256_permute2f128_pd(least, least, 1));
    least = _mm256_min_pd(least, _mm256_permute_pd(least, 5));
    int low = _mm256_movemask_pd(_mm256_cmp_pd(_mm256_loadu_pd(distances), least, _CMP_EQ_OQ));
    int high = _mm256_movemask_pd(_mm256_cmp_pd(_mm256_loadu_pd(distances + 4), least, _CMP_EQ_OQ));
    offer_nearest(block, edges, search, crossed, (unsigned)(low | high << 4), distances);
  }
  if (block->rounds) {
    block_offer_circles(block, edges, search);
  }
}

__attribute__((target("avx512f"))) static inline void
test_avx512(const Block *block, const Edge *edges, double limit, Search *search) {
  const Ray *ray = &search->ray;
  double dx = ray->direction.x;
  double dy = ray->direction.y;
  __m512d x = _mm512_loadu_pd(block->x) - ray->origin.x;
  __m512d y = _mm512_loadu_pd(block->y) - ray->origin.y;
  __m512d span_x = _mm512_loadu_pd(block->span_x);
  __m512d span_y = _mm512_loadu_pd(block->span_y);
  __m512d share = (x * dy - y * dx) / (dx * span_y - dy * span_x);
  __m512d distance = (x * dx + y * dy) + share * (span_x * dx + span_y * dy);
  unsigned crossed = _mm512_cmp_pd_mask(share, _mm512_set1_pd(0), _CMP_GE_OQ) &
                     _mm512_cmp_pd_mask(share, _mm512_set1_pd(1), _CMP_LE_OQ) &
                     _mm512_cmp_pd_mask(distance, _mm512_set1_pd(ray->after.distance), _CMP_GE_OQ) &
                     _mm512_cmp_pd_mask(distance, _mm512_set1_pd(limit), _CMP_LE_OQ);
  if (crossed) {
    double distances[BLOCK_LANES];
    _mm512_storeu_pd(distances, distance);
    __m512d least = _mm512_set1_pd(_mm512_mask_reduce_min_pd(crossed, distance));
    unsigned nearest = _mm512_mask_cmp_pd_mask(crossed, distance, least, _CMP_EQ_OQ);
    offer_nearest(block, edges, search, crossed, nearest, distances);
  }
  if (block->rounds) {
    block_offer_circles(block, edges, search);
  }
}

#endif
