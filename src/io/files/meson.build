io_files = declare_dependency(
  link_with: static_library(
    'io-files',
    'pt-file.c',
    'pt-output.c',
    dependencies: [engine, gio],
  ),
  include_directories: '.',
  dependencies: [engine, gio],
)
