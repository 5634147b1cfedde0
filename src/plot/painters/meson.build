plot_painters = declare_dependency(
  link_with: static_library(
    'plot-painters',
    'pt-paint-boundary.c',
    'pt-paint-error.c',
    'pt-paint-fit.c',
    'pt-paint-hidden.c',
    'pt-paint-landscape.c',
    'pt-paint-network.c',
    'pt-paint-neuron.c',
    'pt-paint-weights.c',
    'pt-painter.c',
    dependencies: plot_parts,
  ),
  include_directories: '.',
  dependencies: plot_parts,
)
