/* The commands for a class: check, worksheets and seeds. */
#include "pt-cli.h"
#include "pt-format.h"
#include "pt-marking.h"
#include "pt-seeds.h"
#include "pt-worksheet.h"

static GString *marks_as_json(const GArray *marks, const char *first_wrong) {
  PtJsonWriter json = pt_json_writer(g_string_new(NULL), TRUE);
  pt_json_open(&json, NULL, '{');
  pt_json_put_string(&json, "first_wrong", first_wrong);
  pt_json_open(&json, "values", '[');
  for (const PtMark *mark = (PtMark *)marks->data; mark < (PtMark *)marks->data + marks->len;
       mark++) {
    pt_json_open(&json, NULL, '{');
    pt_json_put_string(&json, "name", mark->name.str);
    pt_json_put_number(&json, "given", mark->given);
    pt_json_put_number(&json, "expected", mark->expected);
    pt_json_put_string(&json, "verdict", pt_choices_name(&pt_verdicts, mark->verdict));
    pt_json_put_string(&json, "cause", mark->cause);
    pt_json_close(&json, '}');
  }
  pt_json_close(&json, ']');
  pt_json_close(&json, '}');
  return json.text;
}

static GString *marks_as_text(const GArray *marks, const char *first_wrong) {
  GString *text = g_string_new(NULL);
  for (const PtMark *mark = (PtMark *)marks->data; mark < (PtMark *)marks->data + marks->len;
       mark++) {
    pt_cli_append_padded(text, mark->name.str, 10);
    pt_cli_append_padded(text, pt_text_fixed(mark->given, CLAMP(mark->decimals, 0, 15)).str, 12);
    g_string_append(text, _(pt_choices_label(&pt_verdicts, mark->verdict)));
    if (mark->verdict != PT_VERDICT_RIGHT)
      g_string_append_printf(text, _(" (exactly: %s)"),
                             pt_text_paper(mark->expected, CLAMP(mark->decimals, 4, 15)).str);
    g_string_append_printf(text, "%s%s\n", mark->cause ? ": " : "", mark->cause ? mark->cause : "");
  }
  g_string_append_printf(
      text, first_wrong ? _("\nThe first wrong value is %s.\n") : _("\nNothing is wrong.%s\n"),
      first_wrong ? first_wrong : "");
  return text;
}

PtExit pt_command_check(PtCli *cli) {
  if (!pt_cli_parse(cli, PT_CLI_JSON, NULL) || !pt_cli_open_experiment(cli))
    return PT_EXIT_BAD_INPUT;
  g_autoptr(PtMarking) marking = pt_marking_new(cli->run, &cli->error);
  g_autoptr(GInputStream) file = marking ? pt_file_open(cli->files[1], &cli->error) : NULL;
  g_autoptr(GBytes) text = file ? pt_file_read_text(file, cli->encoding, &cli->error) : NULL;
  g_autoptr(GArray) marks =
      text ? pt_marking_mark(marking, g_bytes_get_data(text, NULL), &cli->error) : NULL;
  if (!marks ||
      !(marks->len > 0 ||
        pt_fail(&cli->error, _("there are no answers; write one a line, as in y3 = 0.525")))) {
    g_prefix_error(&cli->error, "%s: ", cli->files[marking ? 1 : 0]);
    return PT_EXIT_BAD_INPUT;
  }
  const char *first_wrong = NULL;
  for (guint i = marks->len; i-- > 0;)
    first_wrong = g_array_index(marks, PtMark, i).verdict == PT_VERDICT_WRONG
                      ? g_array_index(marks, PtMark, i).name.str
                      : first_wrong;
  pt_cli_print((cli->json ? marks_as_json : marks_as_text)(marks, first_wrong));
  return PT_EXIT_DONE;
}

PtExit pt_command_worksheets(PtCli *cli) {
  g_autofree char *count_text = NULL, *seed_text = NULL;
  const GOptionEntry options[] = {
      PT_CLI_OPTION("variants", &count_text, "N",
                    N_("Draw N sets of round starting weights, in place of the experiment’s own")),
      PT_CLI_OPTION("seed", &seed_text, "S", N_("Of the first variant (1)")),
      {NULL},
  };
  guint64 count = 0, seed = 1;
  if (!pt_cli_parse(cli, PT_CLI_OUTPUT, options) ||
      !pt_cli_read_count(cli, "--variants", count_text, 1, PT_MAX_VARIANTS, &count) ||
      !pt_cli_read_count(cli, "--seed", seed_text, 0, PT_MAX_COUNT, &seed) ||
      !pt_cli_open_experiment(cli))
    return PT_EXIT_BAD_INPUT;
  g_autoptr(PtHomework) homework =
      pt_homework_new(cli->run->history->experiment, (guint)count, seed, &cli->error);
  if (homework)
    pt_document_save_homework(cli->output, homework->variants, homework->sheets, homework->key,
                              &cli->error);
  return PT_EXIT_DONE;
}

static GString *spread_as_json(const PtSpread *spread) {
  static const char *const keys[] = {"epoch", "loss_10", "loss_50", "loss_90"};
  PtJsonWriter json = pt_json_writer(g_string_new(NULL), TRUE);
  pt_json_open(&json, NULL, '{');
  pt_json_put_number(&json, "seeds", spread->count);
  pt_json_put_number(&json, "converged", spread->successes);
  pt_json_put_number(&json, "median_epochs", spread->median_epochs);
  pt_json_open(&json, "curve", '[');
  for (guint p = 0; p < PT_SPREAD_POINTS; p++) {
    const double values[] = {spread->points[p].epoch, spread->points[p].low,
                             spread->points[p].median, spread->points[p].high};
    if (p > 0 && values[0] == spread->points[p - 1].epoch)
      continue;
    pt_json_open(&json, NULL, '{');
    for (guint k = 0; k < G_N_ELEMENTS(keys); k++)
      pt_json_put_number(&json, keys[k], values[k]);
    pt_json_close(&json, '}');
  }
  pt_json_close(&json, ']');
  pt_json_close(&json, '}');
  return json.text;
}

static GString *spread_as_text(const PtSpread *spread) {
  g_autofree char *summary = pt_spread_describe(spread);
  GString *text = g_string_new(summary);
  g_string_append(text,
                  _(".\n\nepoch       loss of the best tenth, the median and the worst tenth\n"));
  for (guint p = 0; p < PT_SPREAD_POINTS; p += 10) {
    pt_cli_append_padded(text, pt_text_count((guint64)spread->points[p].epoch).str, 12);
    pt_cli_append_padded(text, pt_text_significant(spread->points[p].low, 3).str, 12);
    pt_cli_append_padded(text, pt_text_significant(spread->points[p].median, 3).str, 12);
    g_string_append_printf(text, "%s\n", pt_text_significant(spread->points[p].high, 3).str);
  }
  return text;
}

PtExit pt_command_seeds(PtCli *cli) {
  g_autofree char *count_text = NULL;
  const GOptionEntry options[] = {
      PT_CLI_OPTION("count", &count_text, "N", N_("How many seeds to try (100)")), {NULL}};
  guint64 count = 100;
  if (!pt_cli_parse(cli, PT_CLI_JSON | PT_CLI_DESIGN | PT_CLI_TARGET, options) ||
      !pt_cli_read_count(cli, "--count", count_text, 1, PT_MAX_SEEDS, &count) ||
      !pt_cli_open(cli) || !pt_cli_check_trainable(cli))
    return PT_EXIT_BAD_INPUT;
  g_autoptr(PtSpread) spread = pt_seeds_try(cli->run, (guint)count, NULL, NULL);
  pt_cli_print((cli->json ? spread_as_json : spread_as_text)(spread));
  return PT_EXIT_DONE;
}
