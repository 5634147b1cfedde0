/* Runs each exported model, and compares it with the engine's own predictions. */
#include "pt-evaluator.h"
#include "pt-model.h"
#include "pt-test.h"

static char *run_c(const char *model, const char *rows) {
  g_autofree char *program = pt_test_dup_scratch("program", NULL),
                  *driver = pt_test_dup_path("tests/io/run-model.c.in");
  g_autofree char *define = g_strdup_printf("-DMODEL=\"%s\"", model);
  char *out = NULL;
  g_assert_cmpint(pt_test_spawn(NULL, NULL, "cc", "-std=c99", "-Wall", "-Wextra", "-pedantic",
                                "-Werror", define, "-xc", driver, "-lm", "-o", program, NULL),
                  ==, 0);
  g_assert_cmpint(pt_test_spawn(&out, NULL, program, rows, NULL), ==, 0);
  return out;
}

static char *run_model(const PtModelFormat *format, const PtTrainer *trainer) {
  const PtTable *table = trainer->data->table;
  g_autoptr(GString) text = g_string_new(NULL),
                     model = format->write(&trainer->network, trainer->data);
  for (guint r = 0; r < table->n_rows; r++)
    for (guint c = 0; c < table->n_inputs; c++)
      g_string_append_printf(text, "%.17g%c", pt_table_row(table, r)[c],
                             c + 1 < table->n_inputs ? ' ' : '\n');
  g_autofree char *rows = pt_test_dup_scratch("rows", text->str),
                  *path = pt_test_dup_scratch(pt_text("model.%s", format->extension).str, NULL);
  g_autofree char *script = pt_test_dup_path("tests/io/run_model.py");
  char *out = NULL;
  g_assert_true(pt_file_write(path, model->str, model->len, NULL));
  if (format->write == pt_model_write_c)
    return run_c(path, rows);
  g_assert_cmpint(pt_test_spawn(&out, NULL,
                                format->write == pt_model_write_onnx ? g_getenv("PT_ONNX_PYTHON")
                                                                     : "/usr/bin/python3",
                                script, path, rows, NULL),
                  ==, 0);
  return out;
}

static void compare(const PtModelFormat *format, PtRun *run) {
  const PtData *data = run->trainer->data;
  double tolerance = format->write == pt_model_write_onnx ? 2e-4 : 1e-11;
  pt_run_advance(run, 2000, FALSE);
  g_autoptr(PtEvaluator) evaluator = pt_evaluator_new(&run->trainer->network, data);
  g_autofree char *printed = run_model(format, run->trainer);
  g_autofree double *results = g_new0(double, pt_model_count_results(data));
  char *at = printed;
  for (guint r = 0; r < data->table->n_rows; r++) {
    pt_evaluator_load(evaluator, 0, pt_table_row(data->table, r));
    pt_evaluator_run(evaluator, 1);
    for (guint k = 0; k < pt_model_count_results(data); k++)
      results[k] = g_ascii_strtod(at, &at);
    for (guint k = 0; !pt_model_has_two_classes(data) && k < data->n_outputs; k++)
      g_assert_cmpfloat_with_epsilon(results[k], pt_evaluator_value(evaluator, 0, k),
                                     tolerance * (1 + fabs(results[k])));
    if (pt_model_has_two_classes(data)) {
      double low = pt_network_output(evaluator->network)->shape.activation->low;
      g_assert_cmpfloat_with_epsilon(
          results[1], (pt_evaluator_value(evaluator, 0, 0) - low) / (1 - low), tolerance);
      g_assert_cmpfloat_with_epsilon(results[0] + results[1], 1, tolerance);
    }
  }
  g_assert_cmpstr(g_strstrip(at), ==, "");
}

static void test_format(gconstpointer format) {
  static const char *const experiments[] = {
      /* Every smooth activation, every derived input, and scaled targets. */
      "{'data': {'generate': {'kind': 'gaussians', 'rows': 60}, 'scale': 'standard',"
      "  'features': ['x1', 'x2', 'x1^2', 'x2^2', 'x1*x2', 'sin(x1)', 'sin(x2)']},"
      " 'network': {'layers': [{'activation': 'tanh', 'size': 9, 'init': 'he'}, {'activation': "
      "'relu', 'size': 9, 'init': 'he', 'offsets': 'threshold'},"
      "  {'activation': 'bipolar-sigmoid', 'size': 7, 'init': 'he'}, {'activation': 'leaky-relu', "
      "'size': 7, 'init': 'he', 'offsets': 'none'},"
      "  {'activation': 'sigmoid', 'size': 5, 'init': 'he'}, {'activation': 'softmax', 'size': 4, "
      "'init': 'he'}, {'activation': 'linear', 'size': 1}]}}",
      /* Ties that doubles and floats both miss. */
      "{'data': {'inputs': ['a', 'b'], 'targets': ['y'], 'rows': [[1, 1, 1], [0, 1, -1], [1, 0, "
      "1], [0, 0, -1]]},"
      " 'network': {'layers': [{'activation': 'step', 'weights': [[0.3, -0.1], [0.1, 0.2]], "
      "'thresholds': [0.2, 0.3]},"
      "  {'activation': 'step', 'at_zero': 'low', 'weights': [[0.1, 0.2], [1, 0]], 'thresholds': "
      "[0.3, 0.5]},"
      "  {'activation': 'sign', 'band': 0.3, 'weights': [[1, 0.2]], 'biases': [0.1]}]}}",
      /* Two classes, and names that are code. */
      "{'data': {'inputs': ['*/ \\'\\'\\' \\\\ ?\?/ é', 'b\\n'], 'targets': ['y'], 'rows': [[1, "
      "'\\'', '*/'], [2, 'x', '\\\\'], [null, null, '*/']]},"
      " 'network': {'layers': [{'activation': 'sigmoid', 'size': 1}]}}",
  };
  if (((const PtModelFormat *)format)->write == pt_model_write_onnx &&
      !g_file_test(g_getenv("PT_ONNX_PYTHON"), G_FILE_TEST_EXISTS)) {
    g_test_skip("onnxruntime is not installed");
    return;
  }
  for (guint i = 0; i <= G_N_ELEMENTS(experiments); i++) {
    g_autoptr(PtRun) run = i < G_N_ELEMENTS(experiments) ? pt_test_run(experiments[i])
                                                         : pt_test_open("example:penguins");
    compare(format, run);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (guint i = 0; i < pt_model_formats.count; i++)
    g_test_add_data_func(pt_text("/models/%s", pt_choices_name(&pt_model_formats, i)).str,
                         pt_choices_get(&pt_model_formats, i), test_format);
  return g_test_run();
}
