/* Ctrl+C, and the signals like it, as a request to stop training and keep what there is. */
#pragma once

#include <glib.h>

/* From now on the first is only noted. Another, some two seconds later, ends the program. */
void pt_interrupt_catch(void);
bool pt_interrupt_has_come(void);
/* Ends the program by the signal that was noted, if one was, so that a script stops too. */
void pt_interrupt_pass_on(void);
