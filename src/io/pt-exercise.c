#include "pt-exercise.h"

#include "pt-design.h"
#include "pt-names.h"
#include "pt-roles.h"

static PtTable *read_table(const PtExercise *exercise, GError **error) {
  g_autoptr(GInputStream) file =
      g_memory_input_stream_new_from_data(exercise->table, (gssize)strlen(exercise->table), NULL);
  g_autoptr(PtSheet) sheet = pt_sheet_read(file, &(PtReadOptions){NULL}, error);
  g_autoptr(PtRoles) roles = sheet ? pt_roles_new(sheet, NULL, PT_TASK_GUESS, error) : NULL;
  guint64 targets = 0;
  if (!roles)
    return NULL;
  if (!g_ascii_string_to_unsigned(exercise->targets, 10, 1, sheet->n_columns - 1, &targets, NULL)) {
    pt_set_error(error, _("the number of targets has to be from 1 to %u"), sheet->n_columns - 1);
    return NULL;
  }
  guint inputs = sheet->n_columns - (guint)targets;
  for (guint c = 0; c < sheet->n_columns; c++) {
    roles->columns[c].role = c < inputs ? PT_ROLE_INPUT : PT_ROLE_TARGET;
    if (sheet->has_header)
      continue;
    g_free(sheet->columns[c].column.name);
    sheet->columns[c].column.name = c < inputs    ? g_strdup_printf("x%u", c + 1)
                                    : targets > 1 ? g_strdup_printf("y%u", c - inputs + 1)
                                                  : g_strdup("y");
  }
  return pt_roles_make_table(roles, FALSE, error);
}

static gboolean read_settings(const PtExercise *exercise, PtExperiment *experiment,
                              GError **error) {
  PtTraining *training = &experiment->training;
  gboolean hard = (exercise->activation->flags & PT_ACTIVATION_HARD) != 0;
  pt_training_choose(training, "rule",
                     hard && experiment->n_layers == 1 ? "perceptron" : "backprop");
  training->until_error = hard ? 0 : 0.001;
  training->max_epochs = hard ? 1000 : 100000;
  return (pt_text_to_number(exercise->rate, &training->rate) &&
          pt_setting_check(pt_choices_find(&pt_settings, "rate", NULL), training->rate, NULL)) ||
         pt_fail(error, _("the learning rate has to be a number from 0 up"));
}

PtExperiment *pt_exercise_design(const PtExercise *exercise, GError **error) {
  g_autoptr(PtExperiment) experiment = pt_experiment_new();
  g_autoptr(PtTable) table = read_table(exercise, error);
  guint sizes[PT_MAX_LAYERS], hidden = 0;
  experiment->data =
      table ? pt_data_new(table, &(PtPreparation){PT_TASK_GUESS, .split_seed = 1}, error) : NULL;
  if (!experiment->data || !pt_design_read_sizes(exercise->hidden, sizes, &hidden, error))
    return NULL;
  sizes[hidden] = experiment->data->n_outputs;
  for (guint l = 0; l <= hidden; l++)
    experiment->layers[experiment->n_layers++] =
        (PtLayerPlan){{sizes[l], exercise->activation, exercise->offset}, pt_inits.entries};
  experiment->title = g_strdup(*exercise->title ? exercise->title : _("Exercise"));
  return read_settings(exercise, experiment, error) ? g_steal_pointer(&experiment) : NULL;
}

gboolean pt_exercise_set_start(PtExperiment *experiment, const char *const *values,
                               GError **error) {
  g_autoptr(PtNetwork) start = pt_experiment_dup_start(experiment);
  for (guint i = 0; values[i]; i++) {
    PtParameter parameter = pt_network_nth_parameter(start, i);
    double *value = &start->values[pt_network_slot(start, parameter)];
    if (!values[i][strspn(values[i], " ")])
      *value = round(*value * 100) / 100 + 0.0;
    else if (!pt_text_to_number(values[i], value) || fabs(*value) >= PT_WEIGHT_LIMIT)
      return pt_fail(error, _("“%s” is not a number for %s"), values[i],
                     pt_parameter_symbol(start, parameter).str);
  }
  for (guint l = 0; l < start->n_layers; l++)
    pt_experiment_take_start(experiment, start, l);
  return TRUE;
}
