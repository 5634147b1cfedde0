/* What the benchmarks share. */
#pragma once

#include "pt-test.h"

double pt_bench_now(void); /* in seconds */
/* Has peers.py carry out the space-separated @command, and fills in its @count figures. They are
 * NaN if the peers are not installed. */
void pt_bench_ask_peers(double *figures, guint count, const char *command, ...) G_GNUC_PRINTF(3, 4);
/* The value that this @share of the doubles lie below. Sorts them. */
double pt_bench_quantile(GArray *values, double share);
/* A new CSV file of ten columns, the last of them a class, with numbers of so many @digits. */
char *pt_bench_dup_table(guint rows, int digits);
/* Of this process now, in MB. */
double pt_bench_memory(void);
