#include "pt-cli.h"
#include "pt-format-layers.h"
#include "pt-markup.h"

#include <stdio.h>

static void print_json(const PtRecord *record, const PtNetwork *network, const PtData *data) {
  PtJsonWriter json = pt_json_writer(stdout, true);
  pt_json_open(&json, nullptr, '{');
  pt_json_put_number(&json, "epoch", (double)record->before->progress.epoch + 1);
  pt_json_put_number(&json, "row", record->before->progress.row + 1);
  pt_json_put_number(&json, "data_row", data->table_rows[record->data_row] + 1);
  pt_json_open(&json, "layers", '[');
  for (guint l = 0; l < network->n_layers; l++) {
    guint size = network->layers[l].shape.size;
    pt_json_open(&json, nullptr, '{');
    pt_json_put_numbers(&json, "net", record->pass->layers[l].net, size);
    pt_json_put_numbers(&json, "output", record->pass->layers[l].output, size);
    pt_json_put_numbers(&json, "delta", pt_record_deltas(record, l), size);
    pt_format_write_layer(&json, &network->layers[l], record->after->values);
    pt_json_close(&json, '}');
  }
  pt_json_close(&json, ']');
  pt_json_close(&json, '}');
}

PtExit pt_command_trace(PtCli *cli) {
  g_autofree char *steps_text = nullptr, *decimals_text = nullptr, *notation_text = nullptr,
                  *neuron_text = nullptr;
  const GOptionEntry options[] = {
      PT_CLI_OPTION("steps", &steps_text, "N", N_("How many rows to present (1)")),
      PT_CLI_OPTION("decimals", &decimals_text, "D", N_("How many decimals to show (4)")),
      PT_CLI_OPTION("as", &notation_text, "FORM", N_("text, markdown or latex")),
      PT_CLI_OPTION("neuron", &neuron_text, "N",
                    N_("The neuron that stands for its layer, if that is wide")),
      {},
  };
  guint64 steps = 1, decimals = 4, neuron = 0;
  guint markup = PT_MARKUP_TEXT;
  if (!pt_cli_parse(cli, PT_CLI_JSON | PT_CLI_DESIGN | PT_CLI_TARGET, options) ||
      !pt_cli_read_count(cli, "--steps", steps_text, 0, PT_MAX_COUNT, &steps) ||
      !pt_cli_read_count(cli, "--decimals", decimals_text, 1, 15, &decimals) ||
      !pt_cli_read_count(cli, "--neuron", neuron_text, 1,
                         PT_MAX_COLUMNS + PT_MAX_LAYERS * PT_MAX_NEURONS, &neuron) ||
      !pt_cli_read_choice(cli, "--as", notation_text, &pt_markups, &markup) || !pt_cli_open(cli) ||
      !pt_cli_check_size(cli))
    return PT_EXIT_BAD_INPUT;
  PtMarkupStyle style = {markup, (int)decimals, pt_spot_neuron((guint)neuron)};
  const PtTrainer *trainer = cli->run->trainer;
  for (guint64 step = 0; step < steps && !ferror(stdout) && pt_cli_check_trainable(cli); step++) {
    g_autoptr(PtRecord) record = pt_run_dup_next_record(cli->run);
    if (!record)
      return pt_cli_exit_after(cli, PT_STOP_DIVERGED);
    if (cli->json) {
      print_json(record, &trainer->network, trainer->data);
    } else {
      GString *text = g_string_new(step > 0 ? "\n" : "");
      pt_markup_append_step(text, record, &trainer->network, trainer->data,
                            pt_phase_count(&trainer->network, &trainer->training), &style);
      pt_cli_print(text);
    }
    pt_run_hurry(cli->run, 1, false);
  }
  return PT_EXIT_DONE;
}
