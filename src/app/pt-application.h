/* The application: its windows, its settings and the keys that are the same everywhere. */
#pragma once

#include <gio/gio.h>

[[nodiscard]] GApplication *pt_application_new(void);
