#include "pt-frame-series.h"

bool pt_frame_series_render(const PtFigure *figure, PtRun *run, const PtView *view, guint frames,
                            PtFrameFunc func, gpointer data, GError **error) {

  double end = (double)pt_run_step(run);
  for (guint number = 1; number <= frames; number++) {
    pt_run_seek(run, (guint64)(number == frames ? end : round(end * (number - 1) / (frames - 1))));
    g_autoptr(PtSnapshot) snapshot = pt_snapshot_new_exact(run);
    g_autoptr(GBytes) picture = pt_figure_render(figure, snapshot, view, error);
    if (!picture || !func(number, picture, data, error))
      return false;
  }
  return true;
}

char *pt_frame_series_dup_frame_path(const char *path, guint number) {
  const char *extension = strrchr(path, '.');
  return g_strdup_printf("%.*s-%04u%s", (int)(extension - path), path, number, extension);
}
