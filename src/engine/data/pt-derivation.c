#include "pt-derivation.h"

#include <math.h>

#define DEFINE_DERIVATION(name, expression) \
  static const char name##_code[] = #expression; \
  static double name([[maybe_unused]] double a, [[maybe_unused]] double b) { \
    return expression; \
  }

/* clang-format off */
DEFINE_DERIVATION(first, a)
DEFINE_DERIVATION(second, b)
DEFINE_DERIVATION(first_squared, a * a)
DEFINE_DERIVATION(second_squared, b * b)
DEFINE_DERIVATION(product, a * b)
DEFINE_DERIVATION(first_sine, sin(a))
DEFINE_DERIVATION(second_sine, sin(b))
/* clang-format on */

static const PtDerivation derivations[] = {
    {{"x1", "x₁"}, "{a}", first_code, first},
    {{"x2", "x₂"}, "{b}", second_code, second},
    {{"x1^2", "x₁²"}, "{a}^", first_squared_code, first_squared},
    {{"x2^2", "x₂²"}, "{b}^", second_squared_code, second_squared},
    {{"x1*x2", "x₁x₂"}, "{a}*{b}", product_code, product},
    {{"sin(x1)", "sin x₁"}, "sin({a})", first_sine_code, first_sine},
    {{"sin(x2)", "sin x₂"}, "sin({b})", second_sine_code, second_sine},
};
const PtChoices pt_derivations = PT_CHOICES(derivations);

bool pt_derivations_suit(const PtTable *table) {
  return table->n_inputs == 2 && !table->columns[0].labels && !table->columns[1].labels;
}

char *pt_derivation_dup_name(const PtDerivation *derivation, const PtTable *table) {
  g_autofree char *a = pt_display_name(table->columns[0].name);
  g_autofree char *b = pt_display_name(table->columns[1].name);
  if (g_str_equal(a, "x₁") && g_str_equal(b, "x₂"))
    return g_strdup(derivation->choice.label);
  GString *name = g_string_new(nullptr);
  for (const char *c = derivation->formula; *c; c++) {
    if (*c == '{') {
      g_string_append(name, c[1] == 'a' ? a : b);
      c += 2;
    } else if (*c == '^' || *c == '*') {
      g_string_append(name, *c == '^' ? "²" : " × ");
    } else {
      g_string_append_c(name, *c);
    }
  }
  return g_string_free(name, false);
}
