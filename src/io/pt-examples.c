#include "pt-examples.h"

#include "pt-error.h"
#include "pt-example-resources.h"

enum { TEXTBOOK, CLOUDS, REGRESSION, REAL };

static const PtExample examples[] = {
    {{"and", N_("AND")}, TEXTBOOK},
    {{"or", N_("OR")}, TEXTBOOK},
    {{"nand", N_("NAND")}, TEXTBOOK},
    {{"xor", N_("XOR")}, TEXTBOOK},
    {{"xor-by-hand", N_("XOR Wired by Hand")}, TEXTBOOK},
    {{"blobs", N_("Blobs")}, CLOUDS},
    {{"circle", N_("Circle")}, CLOUDS},
    {{"xor-cloud", N_("XOR Cloud")}, CLOUDS},
    {{"moons", N_("Moons")}, CLOUDS},
    {{"spirals", N_("Spirals")}, CLOUDS},
    {{"draw", N_("Draw Your Own")}, CLOUDS},
    {{"wave", N_("Wave")}, REGRESSION},
    {{"plane", N_("Plane")}, REGRESSION},
    {{"hills", N_("Hills and Hollows")}, REGRESSION},
    {{"iris", N_("Iris")}, REAL},
    {{"penguins", N_("Palmer Penguins")}, REAL},
    {{"digits", N_("Handwritten Digits")}, REAL},
};
const PtChoices pt_examples = PT_CHOICES(examples);

GBytes *pt_example_dup_bytes(const char *name, GError **error) {
  const PtChoice *example = pt_choices_find(&pt_examples, name, error);
  if (!example)
    return NULL;
  g_autofree char *path = g_strdup_printf("/examples/%s.perceptrace", example->name);
  return g_resource_lookup_data(pt_example_get_resource(), path, G_RESOURCE_LOOKUP_FLAGS_NONE,
                                error);
}
