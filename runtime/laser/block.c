#include "laser/block.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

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

static void offer_sides(const Block *block, const Edge *edges, Search *search, unsigned lanes,
                        const double *distances) {
  for (; lanes; lanes &= lanes - 1) {
    int lane = __builtin_ctz(lanes);
    const Edge *edge = &edges[block->edge[lane]];
    search_offer(search, edge, distances[lane], edge->index);
  }
}

static void offer_circles(const Block *block, const Edge *edges, Search *search) {
  for (unsigned lanes = block->rounds; lanes; lanes &= lanes - 1) {
    search_offer_circle(search, &edges[block->edge[__builtin_ctz(lanes)]]);
  }
}

// Offers the `crossed` lanes. One that is alone the nearest nearly always settles it, and trying
// that first spares branches that no processor could predict.
static inline void offer_nearest(const Block *block, const Edge *edges, Search *search,
                                 unsigned crossed, unsigned nearest, const double *distances) {
  int lane = __builtin_ctz(nearest);
  const Edge *edge = &edges[block->edge[lane]];
  search_offer(search, edge, distances[lane], edge->index);
  if (search->edge != edge || nearest != 1U << lane) {
    offer_sides(block, edges, search, crossed, distances);
  }
}

// `share` is how far along the edge the ray's line crosses it. Taking the distance from that keeps
// it within the edge even when the two are all but parallel, which the grid relies on.
static void test_scalar(const Block *block, const Edge *edges, double limit, Search *search) {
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
  offer_sides(block, edges, search, crossed, distances);
  if (block->rounds) {
    offer_circles(block, edges, search);
  }
}

#if defined(__x86_64__)

__attribute__((target("avx2"))) static void test_avx2(const Block *block, const Edge *edges,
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
    __builtin_prefetch(&edges[block->edge[__builtin_ctz(crossed)]]);
    least = _mm256_min_pd(least, _mm256_permute2f128_pd(least, least, 1));
    least = _mm256_min_pd(least, _mm256_permute_pd(least, 5));
    int low = _mm256_movemask_pd(_mm256_cmp_pd(_mm256_loadu_pd(distances), least, _CMP_EQ_OQ));
    int high = _mm256_movemask_pd(_mm256_cmp_pd(_mm256_loadu_pd(distances + 4), least, _CMP_EQ_OQ));
    offer_nearest(block, edges, search, crossed, (unsigned)(low | high << 4), distances);
  }
  if (block->rounds) {
    offer_circles(block, edges, search);
  }
}

__attribute__((target("avx512f"))) static void test_avx512(const Block *block, const Edge *edges,
                                                           double limit, Search *search) {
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
    __builtin_prefetch(&edges[block->edge[__builtin_ctz(crossed)]]);
    double distances[BLOCK_LANES];
    _mm512_storeu_pd(distances, distance);
    __m512d least = _mm512_set1_pd(_mm512_mask_reduce_min_pd(crossed, distance));
    unsigned nearest = _mm512_mask_cmp_pd_mask(crossed, distance, least, _CMP_EQ_OQ);
    offer_nearest(block, edges, search, crossed, nearest, distances);
  }
  if (block->rounds) {
    offer_circles(block, edges, search);
  }
}

#endif

BlockKernel *block_kernel(KernelKind kind) {
#if defined(__x86_64__)
  if (kind == KERNEL_AVX512 && __builtin_cpu_supports("avx512f")) {
    return test_avx512;
  }
  if (kind == KERNEL_AVX2 && __builtin_cpu_supports("avx2")) {
    return test_avx2;
  }
#endif
  return kind == KERNEL_SCALAR ? test_scalar : NULL;
}

BlockKernel *block_fastest_kernel(void) {
  KernelKind kind = KERNEL_KINDS - 1;
  while (!block_kernel(kind)) {
    kind--;
  }
  return block_kernel(kind);
}
