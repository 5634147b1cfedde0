/* Between doubles and their decimal digits, several times as quickly as the C library, for the
 * usual numbers. Both give up where they could not be sure of the last bit. */
#pragma once

#include <float.h>
#include <glib.h>
#include <math.h>

enum { PT_DECIMAL_POWERS = 23, PT_DECIMAL_ROOM = 26 };

/* All that a double holds exactly. */
extern const double pt_powers_of_ten[PT_DECIMAL_POWERS];

/* @digits × 10^@exponent, rounded as strtod() rounds; or NaN. */
static inline double pt_decimal_value(guint64 digits, gint64 exponent) {
  if (ABS(exponent) >= PT_DECIMAL_POWERS)
    return NAN;
  double power = pt_powers_of_ten[ABS(exponent)];
  /* Both operands are exact, so the result is rounded once. */
  if (digits < G_GUINT64_CONSTANT(1) << DBL_MANT_DIG)
    return exponent < 0 ? (double)digits / power : (double)digits * power;
  /* Rounding twice is harmless unless the first time ends close to halfway between two doubles. */
  long double wide = exponent < 0 ? (long double)digits / power : (long double)digits * power;
  double below = (double)(wide * (1 - 2 * LDBL_EPSILON));
  return below == (double)(wide * (1 + 2 * LDBL_EPSILON)) ? below : NAN;
}

/* Digits without an exponent that read back as @value; or false. */
bool pt_decimal_write(double value, char out[PT_DECIMAL_ROOM]);
