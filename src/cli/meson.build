cli = executable(
  'perceptrace-cli',
  'main.c',
  'pt-cli.c',
  'pt-command-inspect.c',
  'pt-command-model.c',
  'pt-command-plot.c',
  'pt-command-teach.c',
  'pt-command-trace.c',
  'pt-command-train.c',
  dependencies: [io, plot],
  install: true,
)
