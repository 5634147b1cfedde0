kernel_builds = {'baseline': []}
if host_machine.cpu_family() == 'x86_64'
  kernel_builds += {
    'avx2': ['-mavx2', '-mfma'],
    'avx512': ['-mavx512f', '-mavx512dq', '-mfma'],
  }
endif

kernel_sources = files(
  'pt-activations.c',
  'pt-losses.c',
  'pt-optimizers.c',
  'pt-propagate.c',
)

kernels = []
foreach name, flags : kernel_builds
  kernels += static_library(
    'kernel-' + name,
    kernel_sources,
    c_args: flags + ['-DPT_BUILD=' + name],
    include_directories: '..',
    dependencies: engine_data.partial_dependency(includes: true, compile_args: true),
  )
endforeach
