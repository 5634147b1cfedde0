#include "pt-format.h"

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

static PtJson part_of(const PtJson *root, const PtJson *scene, const char *key) {
  PtJson own = pt_json_member(scene, key);
  return own.node ? own : pt_json_member(root, key);
}

void pt_format_read_experiment(const PtJson *root, const PtJson *scene, PtExperiment *experiment) {
  PtJson data = part_of(root, scene, "data"), network = part_of(root, scene, "network");
  PtJson layers = pt_json_member(&network, "layers"), training = part_of(root, scene, "training");
  guint64 format = pt_json_get_count(root, "format", 1, PT_MAX_COUNT, PT_FORMAT);
  GError *cause = NULL;
  if (format > PT_FORMAT)
    pt_json_fail(root,
                 _("this file has format %s, from a newer Perceptrace; this one reads format %d"),
                 pt_text_count(format).str, PT_FORMAT);
  if (!pt_json_check_keys(root, "format title description data network training run lesson"))
    return;
  experiment->title = g_strdup(pt_json_get_string(root, "title"));
  experiment->description = g_strdup(pt_json_get_string(root, "description"));
  experiment->training = pt_format_read_training(&training);
  pt_format_read_data(&data, experiment);
  if (pt_json_check_keys(&network, "layers"))
    pt_format_read_layers(&layers, experiment);
  if (pt_json_ok(root) && !pt_experiment_check(experiment, &cause))
    pt_json_blame(&layers, cause);
}

PtBookmark *pt_format_read(const char *text, PtLesson **lesson, GError **error) {
  g_autoptr(JsonNode) node = pt_json_parse(text, error);
  if (!node)
    return NULL;
  GError *cause = NULL;
  PtJson root = {node, &cause, .text = text}, run = pt_json_member(&root, "run");
  g_autoptr(PtExperiment) experiment = pt_experiment_new();
  g_autoptr(PtBookmark) bookmark = pt_bookmark_new(experiment);
  pt_format_read_experiment(&root, &root, experiment);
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

GString *pt_format_write(const PtBookmark *bookmark) {
  const PtExperiment *experiment = bookmark->history->experiment;
  PtJsonWriter writer = pt_json_writer(g_string_new(NULL), FALSE);
  pt_json_open(&writer, NULL, '{');
  pt_json_put_number(&writer, "format", PT_FORMAT);
  if (experiment->title)
    pt_json_put_string(&writer, "title", experiment->title);
  if (experiment->description)
    pt_json_put_string(&writer, "description", experiment->description);
  pt_format_write_data(&writer, experiment);
  pt_json_open(&writer, "network", '{');
  pt_format_write_plans(&writer, experiment);
  pt_json_close(&writer, '}');
  pt_format_write_training(&writer, &experiment->training);
  if (bookmark->state && (bookmark->history->end > 0 || bookmark->phase > 0))
    pt_format_write_run(&writer, bookmark);
  pt_json_close(&writer, '}');
  return writer.text;
}
