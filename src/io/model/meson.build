io_model = declare_dependency(
  link_with: static_library(
    'io-model',
    'pt-model-c.c',
    'pt-model-onnx.c',
    'pt-model-python.c',
    'pt-model.c',
    dependencies: io_experiment,
  ),
  include_directories: '.',
  dependencies: io_experiment,
)
