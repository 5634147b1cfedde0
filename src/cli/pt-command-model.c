/* The commands that use a trained network: predict and export. */
#include "pt-cli.h"
#include "pt-model.h"
#include "pt-predict.h"

PtExit pt_command_predict(PtCli *cli) {
  if (!pt_cli_parse(cli, PT_CLI_JSON, NULL) || !pt_cli_open_experiment(cli))
    return PT_EXIT_BAD_INPUT;
  const PtTrainer *trainer = cli->run->trainer;
  PtReadOptions reading = {cli->encoding, cli->open.reading.decimal_mark,
                           trainer->data->table->columns[0].name};
  g_autoptr(PtSheet) sheet = pt_document_open_sheet(cli->files[1], &reading, &cli->error);
  GString *csv =
      sheet ? pt_predict_sheet(&trainer->network, trainer->data, sheet, &cli->error) : NULL;
  if (csv)
    pt_cli_print(csv);
  else if (sheet)
    g_prefix_error(&cli->error, "%s: ", cli->files[1]);
  return PT_EXIT_DONE;
}

PtExit pt_command_export(PtCli *cli) {
  g_autofree char *to = NULL;
  const GOptionEntry options[] = {PT_CLI_OPTION("to", &to, "FORMAT", N_("onnx, python or c")),
                                  {NULL}};
  guint index = 0;
  if (!pt_cli_parse(cli, PT_CLI_OUTPUT, options) ||
      !(to || pt_cli_misused(cli, _("export needs --to with onnx, python or c"))) ||
      !pt_cli_read_choice(cli, "--to", to, &pt_model_formats, &index) ||
      !pt_cli_open_experiment(cli))
    return PT_EXIT_BAD_INPUT;
  const PtModelFormat *format = pt_choices_get(&pt_model_formats, index);
  g_autoptr(GString) model = format->write(&cli->run->trainer->network, cli->run->trainer->data);
  pt_file_write(cli->output, model->str, model->len, &cli->error);
  return PT_EXIT_DONE;
}
