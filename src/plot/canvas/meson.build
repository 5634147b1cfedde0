plot_canvas = declare_dependency(
  link_with: static_library(
    'plot-canvas',
    'pt-canvas.c',
    'pt-fast-line.c',
    'pt-frame.c',
    'pt-marker.c',
    'pt-palette.c',
    dependencies: [engine, pangocairo],
  ),
  include_directories: '.',
  dependencies: [engine, pangocairo],
)
