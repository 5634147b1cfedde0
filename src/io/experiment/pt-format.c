#include "pt-format.h"

#include "pt-knobs.h"
#include "pt-text.h"

static double read_setting(const PtJson *json, const PtSetting *setting) {
  if (setting->type == PT_SETTING_CHOICE)
    return pt_choices_index(setting->choices(), pt_json_choice(json, setting->choices()));
  if (setting->type == PT_SETTING_FLAG)
    return pt_json_flag(json);
  if (!setting->zero || !pt_json_is_string(json))
    return pt_json_number(json);
  if (g_ascii_strcasecmp(pt_json_string(json), setting->zero) != 0)
    pt_json_fail(json, _("expected a number or \"%s\""), setting->zero);
  return 0;
}

PtTraining pt_format_read_training(const PtJson *json) {
  PtTraining training = pt_training_default();
  g_autoptr(GString) keys = g_string_new(NULL);
  for (guint i = 0; i < pt_settings.count; i++)
    g_string_append_printf(keys, "%s%s", i ? " " : "", pt_choices_name(&pt_settings, i));
  if (!pt_json_exists(json) || !pt_json_check_keys(json, keys->str))
    return training;
  for (guint i = 0; i < pt_settings.count; i++) {
    const PtSetting *setting = pt_choices_get(&pt_settings, i);
    PtJson member = pt_json_member(json, setting->choice.name);
    GError *cause = NULL;
    if (!pt_json_exists(&member))
      continue;
    double value = read_setting(&member, setting);
    if (value < setting->low && !pt_json_is_string(&member))
      pt_json_fail(&member, _("must be at least %s"), pt_text_exact(setting->low).str);
    else if (!pt_setting_set(setting, &training, value, &cause))
      pt_json_blame(&member, cause);
  }
  return training;
}

void pt_format_write_training(PtJsonWriter *writer, const PtTraining *training) {
  pt_json_open(writer, "training", '{');
  for (guint i = 0; i < pt_settings.count; i++) {
    const PtSetting *setting = pt_choices_get(&pt_settings, i);
    const char *key = setting->choice.name;
    double value = pt_setting_get(setting, training);
    if (setting->type == PT_SETTING_CHOICE)
      pt_json_put_string(writer, key, pt_choices_name(setting->choices(), (guint)value));
    else if (setting->type == PT_SETTING_FLAG)
      pt_json_put_flag(writer, key, value != 0);
    else if (value == 0 && setting->zero && setting->low > 0)
      pt_json_put_string(writer, key, setting->zero);
    else if (value != 0 || !setting->zero)
      pt_json_put_number(writer, key, value);
  }
  pt_json_close(writer, '}');
}

static void read_network(const PtJson *network, PtExperiment *experiment) {
  PtJson layers = pt_json_member(network, "layers");
  for (; experiment->n_layers > 0; experiment->n_layers--) {
    pt_layer_plan_forget_values(&experiment->layers[experiment->n_layers - 1]);
    experiment->layers[experiment->n_layers - 1] = (PtLayerPlan){0};
  }
  if (pt_json_check_keys(network, "layers"))
    pt_format_read_layers(&layers, experiment);
}

static void check_experiment(const PtJson *network, const PtExperiment *experiment) {
  PtJson layers = pt_json_member(network, "layers");
  GError *cause = NULL;
  if (pt_json_ok(network) && !pt_experiment_check(experiment, &cause))
    pt_json_blame(&layers, cause);
}

static PtJson part_of(const PtJson *root, const PtJson *scene, const char *key) {
  PtJson own = pt_json_member(scene, key);
  return own.node ? own : pt_json_member(root, key);
}

PtExperiment *pt_format_read_scene(const PtJson *root, const PtJson *scene,
                                   const PtExperiment *own) {
  PtJson data = part_of(root, scene, "data"), network = part_of(root, scene, "network"),
         training = part_of(root, scene, "training");
  PtExperiment *experiment = pt_experiment_copy(own);
  experiment->training = pt_format_read_training(&training);
  if (data.parent == scene ||
      pt_json_get_count(&data, "split_seed", 0, PT_MAX_COUNT, experiment->training.seed) !=
          own->data->preparation.split_seed) {
    g_clear_pointer(&experiment->data, pt_data_unref);
    experiment->recipe = (PtRecipe){0};
    pt_format_read_data(&data, experiment);
  }
  if (pt_json_ok(root) &&
      (network.parent == scene || experiment->data->n_features != own->data->n_features))
    read_network(&network, experiment);
  check_experiment(&network, experiment);
  return experiment;
}

static GStrv read_hidden(const PtJson *json) {
  static const char *const buttons[] = {"run", "step", "restart", "show-test", "discretise", NULL};
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (guint i = 0; i < pt_json_length(json); i++) {
    PtJson element = pt_json_element(json, i);
    g_autofree char *name = g_ascii_strdown(pt_json_string(&element), -1);
    if (!g_strv_contains(buttons, name) && !pt_knob(name) &&
        !pt_choices_find(&pt_settings, name, NULL) && !pt_choices_find(&pt_derivations, name, NULL))
      pt_json_fail(&element, _("“%s” is not the name of a control"), name);
    g_strv_builder_add(names, name);
  }
  return g_strv_builder_end(names);
}

static void read_experiment(const PtJson *root, PtExperiment *experiment) {
  PtJson data = pt_json_member(root, "data"), network = pt_json_member(root, "network"),
         training = pt_json_member(root, "training"), hide = pt_json_member(root, "hide");
  guint64 format = pt_json_get_count(root, "format", 1, PT_MAX_COUNT, PT_FORMAT);
  if (format > PT_FORMAT)
    pt_json_fail(root,
                 _("this file has format %s, from a newer Perceptrace; this one reads format %d"),
                 pt_text_count(format).str, PT_FORMAT);
  if (!pt_json_check_keys(root, "format title description hide data network training run lesson"))
    return;

  experiment->title = g_strdup(pt_json_get_string(root, "title"));
  experiment->description = g_strdup(pt_json_get_string(root, "description"));
  experiment->hidden = pt_json_exists(&hide) ? read_hidden(&hide) : NULL;
  experiment->training = pt_format_read_training(&training);
  pt_format_read_data(&data, experiment);
  read_network(&network, experiment);
  check_experiment(&network, experiment);
}

PtBookmark *pt_format_read(const char *text, PtLesson **lesson, GError **error) {
  g_autoptr(JsonNode) node = pt_json_parse(text, error);
  if (!node)
    return NULL;
  GError *cause = NULL;
  PtJson root = {node, &cause, .text = text}, run = pt_json_member(&root, "run");
  g_autoptr(PtExperiment) experiment = pt_experiment_new();
  g_autoptr(PtBookmark) bookmark = pt_bookmark_new(experiment);
  read_experiment(&root, experiment);
  PtJson pages = pt_json_member(&root, "lesson");
  if (!cause && lesson && pt_json_exists(&pages))
    *lesson = pt_format_read_lesson(&pages, experiment);
  if (!cause && pt_json_exists(&run))
    pt_format_read_run(&run, bookmark);
  if (!cause)
    return g_steal_pointer(&bookmark);
  g_propagate_error(error, cause);
  return NULL;
}

void pt_format_write(FILE *stream, const PtBookmark *bookmark) {
  const PtExperiment *experiment = bookmark->history->experiment;
  PtJsonWriter writer = pt_json_writer(stream, FALSE);
  pt_json_open(&writer, NULL, '{');
  pt_json_put_number(&writer, "format", PT_FORMAT);
  if (experiment->title)
    pt_json_put_string(&writer, "title", experiment->title);
  if (experiment->description)
    pt_json_put_string(&writer, "description", experiment->description);
  if (experiment->hidden)
    pt_json_put_strings(&writer, "hide", experiment->hidden);
  pt_format_write_data(&writer, experiment);
  pt_json_open(&writer, "network", '{');
  pt_format_write_plans(&writer, experiment);
  pt_json_close(&writer, '}');
  pt_format_write_training(&writer, &experiment->training);
  if (bookmark->state && (bookmark->history->end > 0 || bookmark->phase > 0))
    pt_format_write_run(&writer, bookmark);
  pt_json_close(&writer, '}');
}
