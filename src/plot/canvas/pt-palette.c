#include "pt-palette.h"

#include "pt-error.h"

#include <math.h>

#define RGB(hex) {((hex) >> 16) / 255.0, ((hex) >> 8 & 255) / 255.0, ((hex) & 255) / 255.0, 1}

#define LIGHT \
  .paper = RGB(0xffffff), .ink = RGB(0x241f31), .dim = RGB(0x67656e), .grid = RGB(0xe6e5e9), \
  .accent = RGB(0x9141ac), .positive = RGB(0x0072b2), .negative = RGB(0xe08a00), .wash = 0.42

static const PtPalette palettes[] = {
    {.choice = {"light", N_("Light")}, LIGHT},
    {.choice = {"dark", N_("Dark")},
     .paper = RGB(0x1e1e1e),
     .ink = RGB(0xf6f5f4),
     .dim = RGB(0xa8a7ac),
     .grid = RGB(0x39383c),
     .accent = RGB(0xdc8add),
     .positive = RGB(0x56b4e9),
     .negative = RGB(0xe69f00),
     .wash = 0.28},
    {.choice = {"transparent", N_("Transparent")}, LIGHT, .transparent = true},
};
const PtChoices pt_palettes = PT_CHOICES(palettes);

PtPalette pt_palette(bool dark, bool high_contrast) {
  PtPalette palette = palettes[dark ? 1 : 0];
  if (high_contrast) {
    palette.grid = pt_colour_mix(palette.grid, palette.dim, 0.6);
    palette.dim = palette.ink;
    palette.wash = 0.25;
  }
  return palette;
}

PtColour pt_palette_class(const PtPalette *palette, guint class) {
  static const PtColour others[] = {RGB(0x009e73), RGB(0xcc79a7), RGB(0xd55e00), RGB(0x8c8c8c),
                                    RGB(0xc9bc1f), RGB(0x7a5fd0), RGB(0x2cc0c8), RGB(0x94623a)};
  class %= G_N_ELEMENTS(others) + 2;
  return class == 0 ? palette->negative : class == 1 ? palette->positive : others[class - 2];
}

PtColour pt_palette_signed(const PtPalette *palette, double value) {
  return pt_colour_mix(palette->paper, value < 0 ? palette->negative : palette->positive,
                       fmin(fabs(value), 1));
}
