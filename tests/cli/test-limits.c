/* The command line at and past its limits, with odd data, and killed or starved while it saves. */
#include "pt-test.h"

#include <glib/gstdio.h>
#include <linux/capability.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

/* AddressSanitizer reserves terabytes that it never uses. */
#ifdef __SANITIZE_ADDRESS__
#define MEMORY "--as=unlimited"
#else
#define MEMORY "--as=2147483648"
#endif

#define CAPPED(out, err, ...) \
  pt_test_spawn(out, err, "prlimit", MEMORY, g_getenv("PT_CLI"), __VA_ARGS__, nullptr)

#define DATA "\"data\": {\"generate\": {\"kind\": \"circle\", \"rows\": 20}}"

static char *dup_repeated(const char *head, const char *piece, guint count, const char *tail) {
  g_autoptr(GString) text = g_string_new(head);
  for (guint i = 0; i < count; i++)
    g_string_append(text, piece);
  return pt_test_dup_scratch(*head == '{' ? "input.json" : "input.csv",
                             g_string_append(text, tail)->str);
}

static void assert_refused(char *path, const char *cause) {
  g_autofree char *message = nullptr;
  g_assert_cmpint(CAPPED(nullptr, &message, "train", path), ==, 1);
  pt_test_assert_contains(message, cause);
  g_free(path);
}

static void test_past_each_limit_comes_a_refusal(void) {
  const char *layers = "{" DATA ", \"network\": {\"layers\": [",
             *last = "{\"activation\": \"sigmoid\", \"size\": 1}]}}";
  g_autofree char *picture = pt_test_dup_scratch("picture.png", nullptr), *message = nullptr;
  assert_refused(dup_repeated("a,b\n", "1,2\n", 1000001, ""), "limit of 1,000,000");
  assert_refused(dup_repeated("1", ",1", 2048, "\n"), "limit of 2,048");
  assert_refused(dup_repeated("1", ",1", 20000000, "\n"), "limit of 2,048");
  assert_refused(dup_repeated(layers, "{\"activation\": \"relu\", \"size\": 2}, ", 16, last), "16");
  assert_refused(dup_repeated(layers, "{\"activation\": \"relu\", \"size\": 1025}, ", 1, last),
                 "1,024");
  assert_refused(dup_repeated("{\"data\": ", "[", 1000000, ""), "limit of 32");
  assert_refused(dup_repeated("{\"data\": {\"rows\": [", "0,", 30000000, "0]}}"),
                 "more values than the limit");
  assert_refused(dup_repeated("x,y\n1,0\n1e308,1\n2,1\n", "", 0, ""), "limit of ±1e75");
  assert_refused(dup_repeated("x,y\n", "1,a\n2,a\n", 5, ""), "only one class");
  assert_refused(dup_repeated("x,y\n", "1,a\n1,b\n", 5, ""), "no column is left as an input");
  g_assert_cmpint(
      CAPPED(nullptr, &message, "plot", "example:xor", "--size", "99999x99999", "-o", picture), !=,
      0);
  pt_test_assert_contains(message, "8192");
}

static void test_workbook_that_unpacks_too_far(void) {
  static const char *const parts[][2] = {{"xl/workbook.xml", "<w/>"}};
  gsize size = 0;
  g_autofree char *zip = g_bytes_unref_to_data(pt_test_zip(parts, 1), &size);
  char *path = pt_test_dup_scratch("bomb.xlsx", nullptr);
  /* The unpacked size is 22 bytes into a local header, and 24 into one of the central directory. */
  for (gsize at = 0; at + 28 < size; at++)
    if (memcmp(zip + at, "PK\3\4", 4) == 0 || memcmp(zip + at, "PK\1\2", 4) == 0)
      zip[at + (zip[at + 2] == 1 ? 27 : 25)] = 0x7f;
  g_assert_true(g_file_set_contents(path, zip, (gssize)size, nullptr));
  assert_refused(path, "limit of 1 GiB");
}

static char *dup_wide_network(guint layers) {
  return dup_repeated("{" DATA ", \"training\": {\"optimizer\": \"adam\", \"batch\": 10, \"rate\": "
                      "0.0001, \"l2\": 0.001}, \"network\": {\"layers\": [",
                      "{\"activation\": \"tanh\", \"size\": 1024}, ", layers,
                      "{\"activation\": \"sigmoid\", \"size\": 1}]}}");
}

static void test_largest_network_fits(void) {
  g_autofree char *path = dup_wide_network(15), *saved = pt_test_dup_scratch("large.json", nullptr),
                  *other = pt_test_dup_scratch("large.onnx", nullptr), *report = nullptr,
                  *message = nullptr;
  g_assert_cmpint(CAPPED(&report, nullptr, "train", path, "--epochs", "1", "--save", saved), ==, 0);
  pt_test_assert_contains(report, "Epochs completed: 1.");
  g_assert_cmpint(CAPPED(nullptr, &message, "trace", path), ==, 1);
  pt_test_assert_contains(message, "the limit for this is 4,000,000");
  if (g_test_thorough()) {
    g_assert_cmpint(CAPPED(nullptr, nullptr, "train", saved, "--epochs", "1", "--json", "--save",
                           saved, "--errors", other),
                    ==, 0);
    g_assert_cmpint(CAPPED(nullptr, nullptr, "export", saved, "--to", "onnx", "-o", other), ==, 0);
    g_assert_cmpint(CAPPED(nullptr, nullptr, "export", saved, "--to", "c", "-o", other), ==, 0);
  }
  g_remove(saved);
}

/* Ten columns of 90 labels become 900 inputs. */
static void test_a_table_past_the_memory_is_refused(void) {
  if (g_str_has_suffix(MEMORY, "unlimited")) {
    g_test_skip("the memory cannot be capped");
    return;
  }
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autoptr(GString) text = g_string_new("a,b,c,d,e,f,g,h,i,j,class\n");
  for (guint r = 0; r < 100000; r++) {
    for (guint c = 0; c < 10; c++)
      g_string_append_printf(text, "kind %d,", g_rand_int_range(random, 0, 90));
    g_string_append_printf(text, "%u\n", r % 2);
  }
  g_autofree char *path = pt_test_dup_scratch("labels.csv", text->str), *message = nullptr;
  g_assert_cmpint(pt_test_spawn(nullptr, &message, "prlimit", "--as=600000000", g_getenv("PT_CLI"),
                                "train", path, nullptr),
                  ==, 1);
  pt_test_assert_contains(message, "needs another 721 MB of memory");
}

static void test_largest_record_fits(void) {
  g_autofree char *path = dup_wide_network(4), *table = pt_test_dup_scratch("steps.csv", nullptr);
  g_assert_cmpint(CAPPED(nullptr, nullptr, "train", path, "--epochs", "1", "--table", table), ==,
                  0);
  g_assert_cmpint(CAPPED(nullptr, nullptr, "trace", path, "--steps", "2"), ==, 0);
  g_remove(table);
}

static void test_a_hundred_scenes(void) {
  const char *head = "{\"data\": {\"generate\": {\"kind\": \"circle\", \"rows\": 1000000}}, "
                     "\"network\": {\"layers\": "
                     "[{\"activation\": \"sigmoid\", \"size\": 1}]}, \"lesson\": {\"pages\": [",
             *last = "{\"text\": \"\"}]}}";
  g_autofree char *sharing =
      dup_repeated(head, "{\"text\": \"\", \"scene\": {\"training\": {\"rate\": 1}}}, ", 99, last);
  g_assert_cmpint(CAPPED(nullptr, nullptr, "train", sharing, "--epochs", "0"), ==, 0);
  assert_refused(dup_repeated(head,
                              "{\"text\": \"\", \"scene\": {\"data\": {\"generate\": {\"kind\": "
                              "\"xor\", \"rows\": 1000000}}}}, ",
                              99, last),
                 "pages[6]: the scenes up to here have more cells and weights of their own than "
                 "the limit of 20,000,000");
}

static void assert_works(const char *table) {
  static const char *const views[] = {"sheet", "fit", "landscape", "hidden", "weights"};
  g_autofree char *path = pt_test_dup_scratch("odd.csv", table),
                  *saved = pt_test_dup_scratch("odd.perceptrace", nullptr),
                  *picture = pt_test_dup_scratch("odd.png", nullptr), *report = nullptr;
  g_assert_cmpint(CAPPED(&report, nullptr, "train", path, "--epochs", "2", "--save", saved), ==, 0);
  g_assert_false(g_regex_match_simple("\\b(nan|inf)\\b", report, G_REGEX_CASELESS, 0));
  g_assert_cmpint(CAPPED(nullptr, nullptr, "predict", saved, path), ==, 0);
  g_assert_cmpint(CAPPED(nullptr, nullptr, "trace", saved, "--steps", "1"), ==, 0);
  for (guint i = 0; i < G_N_ELEMENTS(views); i++)
    g_assert_cmpint(CAPPED(nullptr, nullptr, "plot", saved, "--view", views[i], "--size", "400x300",
                           "-o", picture),
                    ==, 0);
}

static void test_odd_tables_work(void) {
  g_autoptr(GString) classes = g_string_new("x,z,class\n");
  for (guint r = 0; r < 1500; r++)
    g_string_append_printf(classes, "%u.5,%u.25,k%u\n", r % 500, r % 7, r % 500);
  assert_works("x,z,y\n1.5,2.5,3.5\n");
  assert_works("x,z,y\n1e74,1e-300,1\n-1e74,0,2.5\n3,1e-308,1e74\n");
  assert_works("x,z,y\n1.5,7,a\n2.5,7,b\n0.5,7,a\n");
  assert_works(classes->str);
}

static guint64 epochs_in(const char *path) {
  g_autoptr(PtRun) run = pt_test_open(path);
  return run->trainer->progress.epoch;
}

static GPid start_saving(const char *path) {
  const char *argv[] = {g_getenv("PT_CLI"), "train", path,   "--epochs", "1",
                        "--save",           path,    nullptr};
  GPid child = 0;
  g_assert_true(g_spawn_async(nullptr, (char **)argv, nullptr,
                              G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL, nullptr,
                              nullptr, &child, nullptr));
  return child;
}

/* Each kill comes just after the folder or the file has been touched. */
static void test_a_kill_leaves_the_old_or_the_new(void) {
  g_autofree char *folder = pt_test_dup_scratch("killed", nullptr),
                  *path = g_build_filename(folder, "work.perceptrace", nullptr);
  g_mkdir(folder, 0700);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  guint kept = 0, kills = g_test_thorough() ? 200 : 10;
  g_assert_cmpint(
      CAPPED(nullptr, nullptr, "train", "example:digits", "--epochs", "1", "--save", path), ==, 0);
  for (guint i = 0; i < kills; i++) {
    guint64 before = epochs_in(path);
    GPid child = start_saving(path);
    pt_test_await_write(folder);
    g_usleep((1UL << g_rand_int_range(random, 0, 13)) / 4);
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
    g_assert_cmpuint(epochs_in(path) - before, <=, 1);
    kept += epochs_in(path) == before;
  }
  g_test_message("%u kills: %u left the old file, and the others the new", kills, kept);

  /* A kill between naming the new file and moving it leaves that, but never a part of it. */
  g_autoptr(GDir) dir = g_dir_open(folder, 0, nullptr);
  for (const char *name; (name = g_dir_read_name(dir));) {
    g_autofree char *left = g_build_filename(folder, name, nullptr);
    g_assert_cmpuint(epochs_in(left), >, 0);
  }
}

static void assert_save_fails(const char *path, const char *limit, const char *cause) {
  g_autofree char *message = nullptr;
  g_assert_cmpint(pt_test_spawn(nullptr, &message, "env", "--ignore-signal=XFSZ", "prlimit", limit,
                                g_getenv("PT_CLI"), "train", path, "--epochs", "1", "--save", path,
                                nullptr),
                  ==, 1);
  pt_test_assert_contains(message, cause);
  g_assert_cmpuint(epochs_in(path), ==, 1);
}

static void test_a_failed_save_leaves_the_old(void) {
  g_autofree char *folder = pt_test_dup_scratch("locked", nullptr),
                  *path = g_build_filename(folder, "work.perceptrace", nullptr);
  g_mkdir(folder, 0700);
  g_assert_cmpint(
      CAPPED(nullptr, nullptr, "train", "example:iris", "--epochs", "1", "--save", path), ==, 0);
  assert_save_fails(path, "--fsize=1000", "too large");
  /* Root would write anywhere. */
  prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE);
  g_chmod(folder, 0500);
  assert_save_fails(path, "--fsize=unlimited", "Permission denied");
  g_chmod(folder, 0700);
  g_assert_cmpint(g_remove(path), ==, 0);
  /* It goes only if nothing was left in it. */
  g_assert_cmpint(g_rmdir(folder), ==, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/limits/past-each-limit-comes-a-refusal", test_past_each_limit_comes_a_refusal);
  g_test_add_func("/limits/workbook-that-unpacks-too-far", test_workbook_that_unpacks_too_far);
  g_test_add_func("/limits/largest-network-fits", test_largest_network_fits);
  g_test_add_func("/limits/a-table-past-the-memory-is-refused",
                  test_a_table_past_the_memory_is_refused);
  g_test_add_func("/limits/largest-record-fits", test_largest_record_fits);
  g_test_add_func("/limits/a-hundred-scenes", test_a_hundred_scenes);
  g_test_add_func("/limits/odd-tables-work", test_odd_tables_work);
  g_test_add_func("/limits/a-kill-leaves-the-old-or-the-new",
                  test_a_kill_leaves_the_old_or_the_new);
  g_test_add_func("/limits/a-failed-save-leaves-the-old", test_a_failed_save_leaves_the_old);
  return g_test_run();
}
