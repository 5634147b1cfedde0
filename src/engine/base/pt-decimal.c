#include "pt-decimal.h"

const double pt_powers_of_ten[] = {1,    1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                   1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                   1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static void write_digits(guint64 digits, int places, char *out) {
  char text[PT_DECIMAL_ROOM], *start = text + sizeof text;
  for (; places > 0 && digits % 10 == 0; places--)
    digits /= 10;
  for (*--start = 0; digits > 0 || places >= 0; digits /= 10) {
    *--start = (char)('0' + digits % 10);
    if (--places == 0)
      *--start = '.';
  }
  memcpy(out, start, (gsize)(text + sizeof text - start));
}

bool pt_decimal_write(double value, char out[PT_DECIMAL_ROOM]) {
  double size = fabs(value);
  if (!(size >= 1e-4 && size < 1e15))
    return false;
  int first = 0; /* the places that leave 15 digits */
  while (size * pt_powers_of_ten[first] < 1e14)
    first++;
  for (int places = first; places <= first + 2; places++) {
    guint64 digits = (guint64)llrintl((long double)size * pt_powers_of_ten[places]);
    if (pt_decimal_value(digits, -places) == size) {
      *out = '-';
      write_digits(digits, places, out + (value < 0));
      return true;
    }
  }
  return false;
}
