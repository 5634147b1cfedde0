/* A short, seeded cousin of `./dev check fuzz`: good inputs with a few random changes each. */
#include "pt-fuzz.h"
#include "pt-test.h"

enum { TRIALS = 400 };

static void mutate(GString *text, GRand *random) {
  static const char *const pieces[] = {"0",  "-1", "1e308", "99999999999", "null", "\"",
                                       "\n", ",",  "[]",    "{}",          "é",    "\xff",
                                       "<",  "=",  " ",     "1025"};
  gssize at = g_rand_int_range(random, 0, (gint32)text->len),
         reach = g_rand_int_range(random, 1, 12), length = MIN(reach, (gssize)text->len - at);
  const char *digits = text->str + at + strcspn(text->str + at, "0123456789"),
             *piece = pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))];
  switch (g_rand_int_range(random, 0, *digits ? 6 : 3)) {
  case 0:
    g_string_erase(text, at, MIN(length, (gssize)text->len - 1));
    break;
  case 1:
    g_string_insert_len(text, g_rand_int_range(random, 0, (gint32)text->len), text->str + at,
                        length);
    break;
  case 2:
    g_string_insert(text, at, piece);
    break;
  default:
    at = digits - text->str;
    g_string_insert(g_string_erase(text, at, (gssize)strspn(digits, "0123456789.")), at, piece);
  }
}

static void test_reader(gconstpointer data) {
  const PtFuzzTarget *target = data;
  g_autofree char *folder =
      pt_test_dup_path(pt_text("tests/fuzz/seeds/%s", target->choice.name).str);
  g_autoptr(GDir) dir = g_dir_open(folder, 0, nullptr);
  guint refused = 0;
  for (const char *name; (name = g_dir_read_name(dir));) {
    g_autofree char *path = g_build_filename(folder, name, nullptr);
    g_autoptr(GInputStream) file = pt_file_open(path, nullptr);
    g_autoptr(GBytes) seed = pt_file_read(file, G_MAXSIZE, nullptr);
    g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(name));
    g_test_message("%s", name);
    g_assert_true(target->accepts(seed));
    for (guint trial = 0; trial < TRIALS; trial++) {
      GString *text =
          g_string_new_len(g_bytes_get_data(seed, nullptr), (gssize)g_bytes_get_size(seed));
      for (guint i = 0; i <= trial % 3; i++)
        mutate(text, random);
      g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
      refused += !target->accepts(bytes);
    }
  }
  g_assert_cmpuint(refused, >, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  for (guint i = 0; i < pt_fuzz_targets.count; i++)
    g_test_add_data_func(pt_text("/mutations/%s", pt_choices_name(&pt_fuzz_targets, i)).str,
                         pt_choices_get(&pt_fuzz_targets, i), test_reader);
  return g_test_run();
}
