#include "pt-application.h"
#include "pt-error.h"

#include <locale.h>

int main(int argc, char **argv) {
  setlocale(LC_ALL, "");
  bindtextdomain(GETTEXT_PACKAGE, PT_LOCALE_DIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
  g_autoptr(GApplication) application = pt_application_new();
  return g_application_run(application, argc, argv);
}
