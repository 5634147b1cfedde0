session = declare_dependency(
  link_with: static_library(
    'session',
    'pt-session-edits.c',
    'pt-session-lessons.c',
    'pt-session.c',
    'pt-undo.c',
    'pt-worker.c',
    dependencies: [engine, gobject],
  ),
  include_directories: '.',
  dependencies: [engine, gobject],
)
