#include "pt-bench.h"

#include <stdio.h>
#include <unistd.h>

double pt_bench_now(void) {
  return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

void pt_bench_ask_peers(double *figures, guint count, const char *command, ...) {
  const char *peers = g_getenv("PT_PEERS");
  va_list arguments;
  va_start(arguments, command);
  g_autofree char *words = g_strdup_vprintf(command, arguments), *out = nullptr;
  va_end(arguments);
  g_autofree char *line = g_strdup_printf("%s %s", peers ? peers : "false", words);
  g_spawn_command_line_sync(line, &out, nullptr, nullptr, nullptr);
  char *next = out;
  for (guint i = 0; i < count; i++)
    figures[i] = out && *out ? g_ascii_strtod(next, &next) : NAN;
}

static int compare(gconstpointer a, gconstpointer b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double pt_bench_quantile(GArray *values, double share) {
  g_array_sort(values, compare);
  return values->len ? g_array_index(values, double, (guint)(share * (values->len - 1) + 0.5))
                     : NAN;
}

char *pt_bench_dup_table(guint rows, int digits) {
  char *path = pt_test_dup_scratch(pt_text("table-%u-%d.csv", rows, digits).str, nullptr);
  g_autoptr(GRand) random = g_rand_new_with_seed(rows);
  FILE *file = fopen(path, "w");
  if (!file)
    g_error("cannot write %s", path);
  fputs("a,b,c,d,e,f,g,h,i,class\n", file);
  for (guint r = 0; r < rows; r++) {
    double product = 1;
    for (guint c = 0; c < 9; c++) {
      double cell = g_rand_double_range(random, -10, 10) * (c + 1);
      product *= c < 2 ? cell : 1;
      fprintf(file, "%.*g,", digits, cell);
    }
    fprintf(file, "%d\n", product > 0);
  }
  fclose(file);
  return path;
}

double pt_bench_memory(void) {
  g_autofree char *sizes = nullptr;
  g_assert_true(g_file_get_contents("/proc/self/statm", &sizes, nullptr, nullptr));
  return g_ascii_strtod(strchr(sizes, ' '), nullptr) * (double)sysconf(_SC_PAGESIZE) / 1e6;
}
