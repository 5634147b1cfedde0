app_sources = files(
  'dialogs/pt-dialogs.c',
  'dialogs/pt-drafts-dialog.c',
  'dialogs/pt-exercise-dialog.c',
  'dialogs/pt-export-dialog.c',
  'panels/pt-arithmetic-panel.c',
  'panels/pt-data-panel.c',
  'panels/pt-error-panel.c',
  'panels/pt-ledger-panel.c',
  'panels/pt-lesson-panel.c',
  'panels/pt-lines.c',
  'panels/pt-network-panel.c',
  'panels/pt-output-panel.c',
  'panels/pt-practice-panel.c',
  'panels/pt-setup-panel.c',
  'panels/pt-transport.c',
  'panels/pt-weight-drag.c',
  'panels/pt-weight-list.c',
  'panels/pt-weight-panel.c',
  'panels/pt-working.c',
  'pt-application.c',
  'pt-drafts.c',
  'pt-notebook.c',
  'pt-stage.c',
  'pt-window-keys.c',
  'pt-window-open.c',
  'pt-window-run.c',
  'pt-window-save.c',
  'pt-window-teach.c',
  'pt-window.c',
  'widgets/pt-easel.c',
  'widgets/pt-grid.c',
  'widgets/pt-job-bar.c',
  'widgets/pt-number-entry.c',
  'widgets/pt-panel.c',
  'widgets/pt-plot.c',
  'widgets/pt-scroller.c',
  'widgets/pt-toast.c',
  'widgets/pt-widgets.c',
)
app_includes = include_directories('.', 'dialogs', 'panels', 'widgets')
app_libraries = [adwaita, gtk, io, plot, session]

windows = declare_dependency(
  link_whole: static_library(
    'app',
    app_sources,
    app_resources,
    include_directories: app_includes,
    dependencies: app_libraries,
  ),
  include_directories: app_includes,
  dependencies: app_libraries,
)

app = executable('perceptrace', 'main.c', dependencies: windows, install: true)

# Beside the program, which then runs without being installed.
schemas = custom_target(
  'gschemas',
  input: schema,
  output: 'gschemas.compiled',
  command: [find_program('glib-compile-schemas'), '--strict', '--targetdir=@OUTDIR@', data_build_dir],
  build_by_default: true,
)
