app_widgets = declare_dependency(
  link_with: static_library(
    'app-widgets',
    'pt-grid.c',
    'pt-job-bar.c',
    'pt-number-entry.c',
    'pt-paint-thread.c',
    'pt-panel.c',
    'pt-plot.c',
    'pt-prompts.c',
    'pt-scroller.c',
    'pt-toast.c',
    'pt-widgets.c',
    dependencies: app_workspace,
  ),
  include_directories: '.',
  dependencies: app_workspace,
)
