#include "pt-cli.h"
#include "pt-file.h"
#include "pt-format-layers.h"
#include "pt-interrupt.h"
#include "pt-names.h"
#include "pt-output.h"
#include "pt-run-csv.h"

enum { MAX_LISTED_PARAMETERS = 40 };

static void write_measures(PtJsonWriter *json, const char *key, const PtMeasures *measures,
                           const PtData *data) {
  if (measures->rows == 0) {
    pt_json_put_string(json, key, nullptr);
    return;
  }
  pt_json_open(json, key, '{');
  pt_json_put_number(json, "rows", measures->rows);
  pt_json_put_number(json, "loss", measures->loss);
  pt_json_put_number(json, data->answer == PT_ANSWER_VALUES ? "r2" : "accuracy", measures->score);
  pt_json_close(json, '}');
}

static void print_json(const PtCli *cli, PtStop stop, const PtMeasures *measures,
                       const PtFinding *finding) {
  const PtTrainer *trainer = cli->run->trainer;
  PtJsonWriter json = pt_json_writer(stdout, true);
  pt_json_open(&json, nullptr, '{');
  pt_json_put_number(&json, "epochs", (double)trainer->progress.epoch);
  pt_json_put_string(&json, "stopped", pt_choices_name(&pt_stops, stop));
  pt_json_put_string(&json, "task", pt_choices_name(&pt_tasks, trainer->data->preparation.task));
  write_measures(&json, "train", &measures[PT_TRAIN], trainer->data);
  write_measures(&json, "test", &measures[PT_TEST], trainer->data);
  pt_json_put_string(&json, "finding", finding ? finding->choice.name : nullptr);
  if (cli->document->notes)
    pt_json_put_strings(&json, "notes", cli->document->notes);
  pt_format_write_layers(&json, &trainer->network);
  pt_json_close(&json, '}');
}

static void describe_setup(GString *text, const PtCli *cli) {
  const PtTrainer *trainer = cli->run->trainer;
  const PtData *data = trainer->data;
  g_string_append_printf(text, "%s\n", cli->run->history->experiment->title);
  for (guint i = 0; cli->document->notes && cli->document->notes[i]; i++)
    g_string_append_printf(text, "  %s\n", cli->document->notes[i]);
  g_string_append_printf(text, _("  %s of “%s”. Inputs: %u"),
                         _(pt_choices_label(&pt_tasks, data->preparation.task)),
                         data->table->columns[data->table->n_inputs].name, data->n_features);
  for (const PtLayer *layer = trainer->network.layers;
       layer <= pt_network_output(&trainer->network); layer++)
    g_string_append_printf(text, " → %u %s", layer->shape.size,
                           layer->shape.activation->choice.name);
  g_string_append(text, "\n\n");
}

static void list_parameters(GString *text, const PtNetwork *network) {
  guint count = pt_network_count_parameters(network);
  for (guint i = 0; count <= MAX_LISTED_PARAMETERS && i < count; i++) {
    PtParameter parameter = pt_network_nth_parameter(network, i);
    bool ends_neuron =
        parameter.input + 1 == pt_layer_parameters_per_neuron(&network->layers[parameter.layer]);
    PtText entry = pt_text("%s = %s", pt_parameter_symbol(network, parameter).str,
                           pt_text_paper(pt_network_get(network, parameter), 4).str);
    g_string_append(text, i == 0 ? "\n  " : parameter.input == 0 ? "  " : "");
    if (ends_neuron)
      g_string_append_printf(text, "%s\n", entry.str);
    else
      pt_cli_append_padded(text, entry.str, 18);
  }
}

static GString *report_as_text(const PtCli *cli, PtStop stop, const PtMeasures *measures,
                               const PtFinding *finding) {
  const PtTrainer *trainer = cli->run->trainer;
  GString *text = g_string_new(nullptr);
  g_autofree char *reason =
      stop == PT_STOP_DIVERGED || (cli->epochs && stop == PT_STOP_MAX_EPOCHS)
          ? g_strdup_printf(_("Epochs completed: %s."), pt_text_count(trainer->progress.epoch).str)
          : pt_stop_describe(stop, &trainer->training, &trainer->progress);
  describe_setup(text, cli);
  g_string_append_printf(text, "%s\n", reason);
  for (guint set = 0; set < PT_N_SETS && measures[set].rows > 0; set++) {
    pt_cli_append_padded(g_string_append(text, "  "), set == PT_TRAIN ? _("train") : _("test"), 7);
    pt_cli_append_padded(text, pt_text(_("rows: %s"), pt_text_count(measures[set].rows).str).str,
                         15);
    pt_cli_append_padded(
        text, pt_text(_("loss: %s"), pt_text_significant(measures[set].loss, 4).str).str, 18);
    g_string_append_printf(text, "%s\n",
                           pt_measures_describe_score(&measures[set], trainer->data).str);
  }
  if (finding)
    g_string_append_printf(text, "%s\n", _(finding->choice.label));
  list_parameters(text, &trainer->network);
  return text;
}

typedef struct {
  char *save, *errors, *table;
} Outputs;

static void clear_outputs(Outputs *outputs) {
  g_free(outputs->save);
  g_free(outputs->errors);
  g_free(outputs->table);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outputs, clear_outputs)

/* A run may be saved over its own experiment, but not over a lesson, whose pages it lacks. */
static bool check_outputs(PtCli *cli, const Outputs *outputs) {
  const char *paths[] = {outputs->save, outputs->errors, outputs->table};
  bool is_own = cli->document->is_experiment && !cli->document->lesson;
  for (guint i = 0; i < G_N_ELEMENTS(paths); i++) {
    if (paths[i] && !(i == 0 && is_own ? pt_output_check(paths[i], &cli->error)
                                       : pt_cli_check_output(cli, paths[i])))
      return false;
    for (guint j = 0; j < i && paths[i]; j++)
      if (paths[j] && pt_file_is_same(paths[i], paths[j]))
        return pt_cli_misused(cli, _("“%s” is named for two outputs"), paths[i]);
  }
  return !outputs->table || pt_cli_check_size(cli);
}

static bool write_csv(PtCli *cli, const char *path, PtRunCsvFunc write) {
  g_autoptr(PtOutput) output = path ? pt_output_open(path, &cli->error) : nullptr;
  return !path || (output && write(output->stream, cli->run, nullptr, &cli->error) &&
                   pt_output_finish(output, &cli->error));
}

static bool write_outputs(PtCli *cli, const Outputs *outputs) {
  PtState state = pt_trainer_peek_state(cli->run->trainer);
  PtBookmark bookmark = {.history = cli->run->history, .state = &state, .phase = cli->run->phase};
  return (!outputs->save || pt_document_save(&bookmark, outputs->save, &cli->error)) &&
         write_csv(cli, outputs->errors, pt_run_csv_errors) &&
         write_csv(cli, outputs->table, pt_run_csv_step_table);
}

PtExit pt_command_train(PtCli *cli) {
  g_auto(Outputs) outputs = {};
  const GOptionEntry options[] = {
      PT_CLI_OPTION("save", &outputs.save, "OUT", N_("Save the trained experiment")),
      PT_CLI_OPTION("errors", &outputs.errors, "CSV", N_("Save the error of each epoch")),
      PT_CLI_OPTION("table", &outputs.table, "CSV",
                    N_("Save the inputs, weights and error of each row presented")),
      {},
  };
  PtStop stop = PT_STOP_NONE;
  if (!pt_cli_parse(cli, PT_CLI_JSON | PT_CLI_EPOCHS | PT_CLI_DESIGN | PT_CLI_TARGET, options) ||
      !pt_cli_open(cli) || !check_outputs(cli, &outputs))
    return PT_EXIT_BAD_INPUT;
  if (outputs.save || outputs.errors || outputs.table)
    pt_interrupt_catch();
  if (!pt_cli_train(cli, &stop))
    return PT_EXIT_BAD_INPUT;

  /* The files come first, since printing to a closed pipe ends the program. */
  PtSnapshot *snapshot = pt_snapshot_new_exact(cli->run);
  bool written = write_outputs(cli, &outputs);
  if (cli->json)
    print_json(cli, stop, snapshot->measures, pt_diagnose(snapshot));
  else
    pt_cli_print(report_as_text(cli, stop, snapshot->measures, pt_diagnose(snapshot)));
  pt_snapshot_unref(snapshot);
  return written ? pt_cli_exit_after(cli, stop) : PT_EXIT_BAD_INPUT;
}
