// Eight contacts at a time, with AVX2.
#include "physics/solver.h"

#if defined(__x86_64__)

#include <immintrin.h>

#define LANES 8
#define KERNEL __attribute__((target("avx2")))
#define OWN_GATHER
#include "physics/contact_kernel.h"

// In each half, turns four rows of four into four columns.
KERNEL static inline void transpose(__m256 rows[4]) {
  __m256 low_01 = _mm256_unpacklo_ps(rows[0], rows[1]);
  __m256 high_01 = _mm256_unpackhi_ps(rows[0], rows[1]);
  __m256 low_23 = _mm256_unpacklo_ps(rows[2], rows[3]);
  __m256 high_23 = _mm256_unpackhi_ps(rows[2], rows[3]);
  rows[0] = _mm256_shuffle_ps(low_01, low_23, _MM_SHUFFLE(1, 0, 1, 0));
  rows[1] = _mm256_shuffle_ps(low_01, low_23, _MM_SHUFFLE(3, 2, 3, 2));
  rows[2] = _mm256_shuffle_ps(high_01, high_23, _MM_SHUFFLE(1, 0, 1, 0));
  rows[3] = _mm256_shuffle_ps(high_01, high_23, _MM_SHUFFLE(3, 2, 3, 2));
}

KERNEL static inline Motion gather(const SolverBody *bodies, const Mask *indices, size_t offset) {
  __m256 rows[4];
  for (int lane = 0; lane < 4; lane++) {
    const char *low = (const char *)&bodies[(*indices)[lane]] + offset;
    const char *high = (const char *)&bodies[(*indices)[lane + 4]] + offset;
    rows[lane] = _mm256_loadu2_m128((const float *)high, (const float *)low);
  }
  transpose(rows);
  return (Motion){rows[0], rows[1], rows[2], rows[3]};
}

KERNEL static inline void scatter(SolverBody *bodies, const Mask *indices, const Motion *velocity) {
  __m256 rows[4] = {velocity->x, velocity->y, velocity->angle, velocity->inverse};
  transpose(rows);
  for (int lane = 0; lane < 4; lane++) {
    _mm256_storeu2_m128(&bodies[(*indices)[lane + 4]].vx, &bodies[(*indices)[lane]].vx, rows[lane]);
  }
}

const ContactKernel *contact_kernel_8(void) {
  static const ContactKernel kernel = CONTACT_KERNEL;
  return __builtin_cpu_supports("avx2") ? &kernel : NULL;
}

#else

const ContactKernel *contact_kernel_8(void) {
  return NULL;
}

#endif
