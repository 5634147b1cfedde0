#include "pt-examples.h"

#include "pt-error.h"
#include "pt-example-resources.h"

static const char textbook[] = N_("Truth Tables"), clouds[] = N_("Clouds of Points"),
                  regression[] = N_("Regression"), real[] = N_("Real Data");

static const PtExample examples[] = {
    {{"and", N_("AND")}, textbook},
    {{"or", N_("OR")}, textbook},
    {{"nand", N_("NAND")}, textbook},
    {{"xor", N_("XOR")}, textbook},
    {{"xor-by-hand", N_("XOR Wired by Hand")}, textbook},
    {{"blobs", N_("Blobs")}, clouds},
    {{"circle", N_("Circle")}, clouds},
    {{"xor-cloud", N_("XOR Cloud")}, clouds},
    {{"moons", N_("Moons")}, clouds},
    {{"spirals", N_("Spirals")}, clouds},
    {{"draw", N_("Draw Your Own")}, clouds},
    {{"wave", N_("Wave")}, regression},
    {{"plane", N_("Plane")}, regression},
    {{"hills", N_("Hills and Hollows")}, regression},
    {{"iris", N_("Iris")}, real},
    {{"penguins", N_("Palmer Penguins")}, real},
    {{"digits", N_("Handwritten Digits")}, real},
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
