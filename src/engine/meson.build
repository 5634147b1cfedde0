kernel_builds = {'baseline': []}
if host_machine.cpu_family() == 'x86_64'
  kernel_builds += {
    'avx2': ['-mavx2', '-mfma'],
    'avx512': ['-mavx512f', '-mavx512dq', '-mfma'],
  }
endif

kernel_sources = files(
  'kernel/pt-activations.c',
  'kernel/pt-losses.c',
  'kernel/pt-optimizers.c',
  'kernel/pt-propagate.c',
)

kernels = []
foreach name, flags : kernel_builds
  kernels += static_library(
    'kernel-' + name,
    kernel_sources,
    c_args: flags + ['-DPT_BUILD=' + name],
    dependencies: glib,
  )
endforeach

engine = declare_dependency(
  link_with: static_library(
    'engine',
    'pt-choice.c',
    'pt-data.c',
    'pt-decimal.c',
    'pt-derivation.c',
    'pt-decision.c',
    'pt-design.c',
    'pt-textbook.c',
    'pt-evaluator.c',
    'pt-explanation.c',
    'pt-formula.c',
    'pt-error.c',
    'pt-experiment.c',
    'pt-generator.c',
    'pt-history.c',
    'pt-kernel.c',
    'pt-knobs.c',
    'pt-ledger.c',
    'pt-measures.c',
    'pt-names.c',
    'pt-network.c',
    'pt-pass.c',
    'pt-perceptron.c',
    'pt-playground-points.c',
    'pt-points.c',
    'pt-record.c',
    'pt-run.c',
    'pt-snapshot.c',
    'pt-table.c',
    'pt-term.c',
    'pt-text.c',
    'pt-trainer.c',
    'pt-training.c',
    'teach/pt-diagnosis.c',
    'teach/pt-lesson.c',
    'teach/pt-answers.c',
    'teach/pt-marking.c',
    'teach/pt-student-model.c',
    'teach/pt-remedy.c',
    'teach/pt-seeds.c',
    'teach/pt-separability.c',
    'teach/pt-variant.c',
    link_whole: kernels,
    dependencies: [glib, libm],
  ),
  include_directories: ['.', 'teach'],
  dependencies: [glib, libm],
)
