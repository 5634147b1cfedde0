#include "pt-interrupt.h"

#include <signal.h>
#include <time.h>

static volatile sig_atomic_t caught;

static void end_by(int number) {
  signal(number, SIG_DFL);
  raise(number);
}

/* timeout(1) sends its signal twice in quick succession. */
static void note(int number) {
  static time_t first;
  if (!caught)
    first = time(nullptr);
  else if (time(nullptr) > first + 1)
    end_by(number);
  caught = number;
}

void pt_interrupt_catch(void) {
  static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
  for (guint i = 0; i < G_N_ELEMENTS(numbers); i++)
    /* One that nohup has switched off stays so. */
    if (signal(numbers[i], note) == SIG_IGN && numbers[i] == SIGHUP)
      signal(SIGHUP, SIG_IGN);
}

bool pt_interrupt_has_come(void) {
  return caught != 0;
}

void pt_interrupt_pass_on(void) {
  if (caught)
    end_by(caught);
}
