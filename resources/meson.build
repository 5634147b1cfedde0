example_resources = declare_dependency(
  sources: gnome.compile_resources(
    'pt-example-resources',
    'examples.gresource.xml',
    c_name: 'pt_example',
  ),
)
