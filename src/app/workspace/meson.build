app_workspace = declare_dependency(
  link_with: static_library(
    'app-workspace',
    'pt-notebook.c',
    'pt-workspace.c',
    dependencies: [adwaita, gtk, io, plot, session],
  ),
  include_directories: '.',
  dependencies: [adwaita, gtk, io, plot, session],
)
