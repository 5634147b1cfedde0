/* The vector type of the instruction set being compiled for, and the little maths built on it. */
#pragma once

#include <glib.h>

#if defined(PT_PORTABLE_LANES) /* stands in for a processor that a test does not have */
#define LANES PT_PORTABLE_LANES
#define FUSED_MULTIPLY_ADD(a, b, c) EACH_LANE(__builtin_fma((a)[i], (b)[i], (c)[i]))
#elif defined(__AVX512F__)
#include <immintrin.h>
#define LANES 8
#define FUSED_MULTIPLY_ADD(a, b, c) _mm512_fmadd_pd(a, b, c)
#define CLAMPED(low, high, x) _mm512_max_pd(low, _mm512_min_pd(high, x))
#define SIGN_BITS(mask) _mm512_movepi64_mask((__m512i)(mask))
#elif defined(__AVX2__) && defined(__FMA__)
#include <immintrin.h>
#define LANES 4
#define FUSED_MULTIPLY_ADD(a, b, c) _mm256_fmadd_pd(a, b, c)
#define CLAMPED(low, high, x) _mm256_max_pd(low, _mm256_min_pd(high, x))
#define SIGN_BITS(mask) _mm256_movemask_pd((__m256d)(mask))
#elif defined(__aarch64__)
#include <arm_neon.h>
#define LANES 2
#define FUSED_MULTIPLY_ADD(a, b, c) vfmaq_f64(c, a, b)
#else
#define LANES 2
#endif

/* Gives each build's symbols their own names: PT_BUILT(pt_kernel) is pt_kernel_avx2. */
#define PT_BUILT(name) G_PASTE(name##_, PT_BUILD)

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE static __attribute__((noinline))
#define UNROLLED _Pragma("GCC unroll 8")
#define IN_PAIRS _Pragma("GCC unroll 2")

/* The vector whose lane i is @value. */
#define EACH_LANE(value) \
  __extension__({ \
    Vector lanes_; \
    UNROLLED for (gsize i = 0; i < LANES; i++) { \
      lanes_[i] = (value); \
    } \
    lanes_; \
  })

typedef double Vector __attribute__((vector_size(LANES * sizeof(double)), may_alias));
typedef Vector Unaligned __attribute__((aligned(sizeof(double))));
typedef gint64 Mask __attribute__((vector_size(LANES * sizeof(double))));

ALWAYS_INLINE Vector splat(double value) {
  return value - (Vector){};
}

ALWAYS_INLINE Vector load(const double *from) {
  return *(const Vector *)from;
}

ALWAYS_INLINE void store(double *to, Vector value) {
  *(Vector *)to = value;
}

ALWAYS_INLINE Vector multiply_add(Vector a, Vector b, Vector c) {
#ifdef FUSED_MULTIPLY_ADD
  return FUSED_MULTIPLY_ADD(a, b, c);
#else
  return a * b + c;
#endif
}

ALWAYS_INLINE Vector choose(Mask condition, Vector yes, Vector no) {
  return (Vector)((condition & (Mask)yes) | (~condition & (Mask)no));
}

ALWAYS_INLINE Vector magnitude(Vector x) {
  return (Vector)((Mask)x & G_MAXINT64);
}

ALWAYS_INLINE Vector with_sign_of(Vector size, Vector sign) {
  return (Vector)((Mask)size | ((Mask)sign & G_MININT64));
}

/* NaN stays NaN. */
ALWAYS_INLINE Vector within(Vector x, double limit) {
#ifdef CLAMPED
  return CLAMPED(splat(-limit), splat(limit), x);
#else
  return choose(x > limit, splat(limit), choose(x < -limit, splat(-limit), x));
#endif
}

ALWAYS_INLINE Vector square_root(Vector x) {
  return EACH_LANE(__builtin_sqrt(x[i]));
}

/* A bit for each lane. */
ALWAYS_INLINE guint lanes_set(Mask mask) {
#ifdef SIGN_BITS
  return (guint)SIGN_BITS(mask);
#else
  guint bits = 0;
  UNROLLED for (int i = 0; i < LANES; i++) {
    bits |= (guint)mask[i] & 1U << i;
  }
  return bits;
#endif
}

ALWAYS_INLINE bool all_of(Mask mask) {
  return lanes_set(mask) == (1U << LANES) - 1;
}

ALWAYS_INLINE gsize whole_vectors(gsize count) {
  return (count + LANES - 1) / LANES * LANES;
}

ALWAYS_INLINE Vector load_unaligned(const double *from) {
  return *(const Unaligned *)from;
}

ALWAYS_INLINE void store_unaligned(double *to, Vector value) {
  *(Unaligned *)to = value;
}

/* Up to @count of @values, and zeros. */
ALWAYS_INLINE Vector keep_first(Vector values, gsize count) {
  static const gint64 masks[] = {-1, -1, -1, -1, -1, -1, -1, -1, 0, 0, 0, 0, 0, 0, 0, 0};
  Mask mask;
  memcpy(&mask, masks + 8 - MIN(count, 8), sizeof mask);
  return (Vector)((Mask)values & mask);
}

#if LANES == 2
#define LIST_LANES(f, side) f(0, side), f(1, side)
#elif LANES == 4
#define LIST_LANES(f, side) f(0, side), f(1, side), f(2, side), f(3, side)
#else
#define LIST_LANES(f, side) \
  f(0, side), f(1, side), f(2, side), f(3, side), f(4, side), f(5, side), f(6, side), f(7, side)
#endif
#define UPPER_LANE(i, side) ((i) & (side) ? LANES + (i) - (side) : (i))
#define LOWER_LANE(i, side) ((i) & (side) ? LANES + (i) : (i) + (side))

/* In each square of twice @side, swaps the two quarters that are off the diagonal. */
#define SWAP_QUARTERS(rows, side) \
  UNROLLED for (gsize r = 0; r < LANES; r++) { \
    if ((side) < LANES && !(r & (side))) { \
      Vector upper = (rows)[r], lower = (rows)[r + (side)]; \
      (rows)[r] = __builtin_shufflevector(upper, lower, LIST_LANES(UPPER_LANE, (side) % LANES)); \
      (rows)[r + (side)] = \
          __builtin_shufflevector(upper, lower, LIST_LANES(LOWER_LANE, (side) % LANES)); \
    } \
  }

ALWAYS_INLINE void transpose(Vector rows[LANES]) {
  SWAP_QUARTERS(rows, 1)
  SWAP_QUARTERS(rows, 2)
  SWAP_QUARTERS(rows, 4)
}

/* e^x = power · (even + odd) / (even − odd), where power is a power of two. Whoever wants a
 * quotient of exponentials then divides only once. */
typedef struct {
  Vector power, even, odd;
} Exponential;

/* Of @scale · @x, which is first held within ±@limit. @scale is a power of two, or minus one, and
 * @limit at most 707. */
ALWAYS_INLINE Exponential split_exponential(Vector x, const double scale, const double limit) {
  const double rounder = 0x1.8p52 + 1023; /* leaves the biased exponent in the lowest bits */
  const double s2 = scale * scale, s4 = s2 * s2, ln2_rest = 0x1.abc9e3b39803fp-56;
  x = within(x, limit / __builtin_fabs(scale));
  Vector shifted = multiply_add(x, splat(scale / G_LN2), splat(rounder));
  Vector twos = shifted - rounder;
#ifdef FUSED_MULTIPLY_ADD
  Vector rough = multiply_add(twos, splat(-G_LN2 / scale), x);
#else
  const double ln2_head = 0x1.62e42fee00000p-1; /* short enough to multiply exactly */
  Vector rough = x - twos * (ln2_head / scale) - twos * ((G_LN2 - ln2_head) / scale);
#endif
  Vector r = multiply_add(twos, splat(-ln2_rest / scale), rough), r2 = rough * rough;

  /* Padé's approximant of degree 5, which is within 9e-16 for a remainder up to ½ ln 2. */
  Vector even = multiply_add(multiply_add(r2, splat(s4 / 1008), splat(s2 / 9)), r2, splat(1));
  Vector odd = multiply_add(multiply_add(r2, splat(scale * s4 / 30240), splat(scale * s2 / 72)), r2,
                            splat(scale / 2));
  return (Exponential){(Vector)((Mask)shifted << 52), even, r * odd};
}
