support = declare_dependency(
  link_with: static_library('support', 'support/pt-test.c', dependencies: io),
  include_directories: 'support',
  dependencies: io,
)

test_env = {
  'G_TEST_SRCDIR': meson.project_source_root(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'LC_ALL': 'C.UTF-8',
  'PT_APP': app.full_path(),
  'PT_CLI': cli.full_path(),
  'PT_ONNX_PYTHON': meson.project_build_root() / 'onnx/bin/python',
}

# These also run on each slower kernel; one that the processor lacks falls back to its best.
on_each_kernel = ['engine/test-kernel', 'engine/test-perceptron', 'cli/test-cli']

foreach name, libraries : {
  'cli/test-cli': [],
  'engine/test-data': [],
  'engine/test-diagnosis': [],
  'engine/test-explanation': [],
  'engine/test-history': [],
  'engine/test-kernel': [],
  'engine/test-marking': [],
  'engine/test-perceptron': [],
  'io/test-format': [],
  'io/test-learning': [],
  'io/test-models': [],
  'io/test-notation': [],
  'io/test-tables': [libarchive],
  'plot/test-figures': [plot],
  'session/test-lessons': [session],
  'session/test-session': [session],
}
  short = name.split('/')[1]
  program = executable(short, name + '.c', dependencies: [support] + libraries)
  foreach kernel : name in on_each_kernel ? kernel_builds.keys() : ['']
    test(
      (short + ' ' + kernel).strip(),
      program,
      suite: name.split('/')[0],
      env: test_env + {'PERCEPTRACE_KERNEL': kernel},
      depends: cli,
      protocol: 'tap',
      timeout: 600,
    )
  endforeach
endforeach

headless = find_program('gui/headless.sh')
test(
  'test-window',
  headless,
  args: executable(
    'test-window',
    'gui/pt-driver.c',
    'gui/pt-screen.c',
    'gui/test-window.c',
    dependencies: support,
  ),
  suite: 'gui',
  env: test_env,
  depends: [app, schemas],
  is_parallel: false,
  timeout: 900,
)

test('desktop-file', find_program('desktop-file-validate'), args: desktop_file, suite: 'data')
test(
  'metainfo',
  find_program('appstreamcli'),
  args: ['validate', '--no-net', metainfo],
  suite: 'data',
)
test('mime-type', find_program('data/check-mime.sh'), args: mime, suite: 'data')

run_target(
  'bench',
  command: executable('benchmarks', 'bench/bench.c', dependencies: [support, cc.find_library('floatfann')]),
)
run_target(
  'screenshots',
  command: [headless, find_program('gui/screenshots.sh'), app, app_id, meson.project_source_root() / 'docs/images'],
  depends: schemas,
)
