plot_export = declare_dependency(
  link_with: static_library(
    'plot-export',
    'pt-figure.c',
    'pt-frame-series.c',
    'pt-png.c',
    'pt-worksheet.c',
    dependencies: [plot_painters, libpng],
  ),
  include_directories: '.',
  dependencies: plot_painters,
)
