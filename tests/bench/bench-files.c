/* Whole commands, from start to exit: tables, saved work, pictures and traces. */
#include "pt-bench.h"

#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

enum { ROUNDS = 3 };

typedef struct {
  double seconds, megabytes;
} Cost;

/* The quickest of a few runs of perceptrace-cli. */
G_GNUC_PRINTF(1, 2) static Cost run(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *words = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *line = g_strjoin(" ", g_getenv("PT_CLI"), words, nullptr);
  g_auto(GStrv) argv = g_strsplit(line, " ", -1);
  Cost best = {.seconds = INFINITY};
  for (guint round = 0; round < ROUNDS; round++) {
    struct rusage usage;
    GPid child = 0;
    int status = 1;
    double start = pt_bench_now();
    g_spawn_async(nullptr, argv, nullptr, G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL,
                  nullptr, nullptr, &child, nullptr);
    wait4(child, &status, 0, &usage);
    g_assert_cmpint(status, ==, 0);
    best = (Cost){fmin(best.seconds, pt_bench_now() - start), (double)usage.ru_maxrss * 1024 / 1e6};
  }
  return best;
}

static void print(const char *what, Cost cost) {
  printf("  %-46s %7.0f ms %6.0f MB\n", what, cost.seconds * 1e3, cost.megabytes);
}

static void time_table(guint rows, int digits) {
  g_autofree char *table = pt_bench_dup_table(rows, digits),
                  *saved = pt_test_dup_scratch("saved.perceptrace", nullptr);
  double pandas = 0;
  pt_bench_ask_peers(&pandas, 1, "read %s", table);
  Cost inspect = run("inspect %s", table);
  printf("%s rows of 10 columns, with %d digits\n", pt_text_count(rows).str, digits);
  printf("  %-46s %7.0f ms\n", "pandas.read_csv, once pandas is loaded", pandas * 1e3);
  print(pt_text("inspect: %.2fx as fast", pandas / inspect.seconds).str, inspect);
  print("train --epochs 0: also split, scale and score", run("train %s --epochs 0", table));
  print("the same, and save", run("train %s --epochs 0 --save %s", table, saved));
  print("the same from the saved file", run("train %s --epochs 0", saved));
  print("predict", run("predict %s %s", saved, table));
}

int main(void) {
  static const char *const views[] = {"network", "boundary", "error", "sheet", "landscape"};
  g_autofree char *trained = pt_test_dup_scratch("spirals.perceptrace", nullptr),
                  *out = pt_test_dup_scratch("out", nullptr);
  time_table(100000, 6);
  time_table(1000000, 6);
  time_table(1000000, 17);
  puts("The spirals");
  print("train, and save", run("train example:spirals --save %s", trained));
  for (guint i = 0; i < G_N_ELEMENTS(views); i++)
    print(pt_text("%s as a PNG of 3840x2160", views[i]).str,
          run("plot %s --view %s --size 3840x2160 -o %s.png", trained, views[i], out));
  print("sheet as a PDF", run("plot %s --view sheet -o %s.pdf", trained, out));
  print("export as ONNX", run("export %s --to onnx -o %s.onnx", trained, out));
  puts("XOR");
  print("trace of 4 rows", run("trace example:xor --steps 4"));
  print("trace of 1,000 rows", run("trace example:xor --steps 1000"));
  print("trace of 10,000 rows", run("trace example:xor --steps 10000"));
  print("train", run("train example:xor"));
  print("100 seeds", run("seeds example:xor"));
  return 0;
}
