/* The vector type of the instruction set being compiled for, and the little maths built on it. */
#pragma once

#include <glib.h>

#if defined(__AVX512F__)
#include <immintrin.h>
#define LANES 8
#define FUSED_MULTIPLY_ADD(a, b, c) _mm512_fmadd_pd(a, b, c)
#elif defined(__AVX2__) && defined(__FMA__)
#include <immintrin.h>
#define LANES 4
#define FUSED_MULTIPLY_ADD(a, b, c) _mm256_fmadd_pd(a, b, c)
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

typedef double Vector __attribute__((vector_size(LANES * sizeof(double)), may_alias));
typedef gint64 Mask __attribute__((vector_size(LANES * sizeof(double))));

ALWAYS_INLINE Vector splat(double value) {
  return value - (Vector){0};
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

ALWAYS_INLINE Vector at_most(Vector x, double limit) {
  return choose(x > limit, splat(limit), x);
}

ALWAYS_INLINE Vector square_root(Vector x) {
  Vector root;
#pragma GCC unroll 8
  for (int i = 0; i < LANES; i++)
    root[i] = __builtin_sqrt(x[i]);
  return root;
}

ALWAYS_INLINE gboolean all_of(Mask mask) {
  gint64 all = -1;
#pragma GCC unroll 8
  for (int i = 0; i < LANES; i++)
    all &= mask[i];
  return all != 0;
}

/* The lanes below @count. */
ALWAYS_INLINE Mask first_lanes(guint count) {
  static const double lane[] __attribute__((aligned(64))) = {0, 1, 2, 3, 4, 5, 6, 7};
  return load(lane) < (double)count;
}

/* Splits e^x into power × (1 + result), where power is a power of two. Needs |x| < 708. */
ALWAYS_INLINE Vector split_exponential(Vector x, Vector *power) {
  const double rounder = 0x1.8p52 + 1023; /* leaves the biased exponent in the lowest bits */
  Vector shifted = multiply_add(x, splat(1 / G_LN2), splat(rounder));
  Vector twos = shifted - rounder;
  *power = (Vector)((Mask)shifted << 52);

  /* ln 2 in two parts keeps the remainder exact. */
  Vector r = multiply_add(twos, splat(-0x1.62e42fee00000p-1), x);
  r = multiply_add(twos, splat(-0x1.a39ef35793c76p-33), r);

  /* The Taylor series to r¹², paired up so that its terms do not wait for each other. */
  Vector r2 = r * r, r4 = r2 * r2;
  Vector p2 = multiply_add(r, splat(1.0 / 6), splat(1.0 / 2));
  Vector p4 = multiply_add(r, splat(1.0 / 120), splat(1.0 / 24));
  Vector p6 = multiply_add(r, splat(1.0 / 5040), splat(1.0 / 720));
  Vector p8 = multiply_add(r, splat(1.0 / 362880), splat(1.0 / 40320));
  Vector p10 = multiply_add(r, splat(1.0 / 39916800), splat(1.0 / 3628800));
  Vector low = multiply_add(r2, p2, r);
  Vector middle = multiply_add(r2, p6, p4);
  Vector high = multiply_add(r4, splat(1.0 / 479001600), multiply_add(r2, p10, p8));
  return multiply_add(r4 * r4, high, multiply_add(r4, middle, low));
}

/* e^−x for x ≥ 0. */
ALWAYS_INLINE Vector exponential_decay(Vector x) {
  Vector power, rest = split_exponential(-at_most(x, 707), &power);
  return multiply_add(power, rest, power);
}

/* e^x − 1, accurate near zero. */
ALWAYS_INLINE Vector exponential_minus_one(Vector x) {
  Vector power, rest = split_exponential(x, &power);
  return multiply_add(power, rest, power - 1);
}
