app_window = declare_dependency(
  link_with: static_library(
    'app-window',
    'pt-drafts.c',
    'pt-window.c',
    dependencies: app_panes,
  ),
  include_directories: '.',
  dependencies: app_panes,
)
