/* The keys and defaults are those of Playground's src/state.ts. */
#include "pt-playground.h"

#include "pt-text.h"

enum { POINTS = 500 };

typedef struct {
  GHashTable *values;
  GError *error; /* the first */
} Link;

gboolean pt_playground_is_link(const char *text) {
  return g_regex_match_simple(
      "^((https?://)?playground\\.tensorflow\\.org/?(#\\S*)?|https?://\\S*#\\S*networkShape=\\S*)$",
      text, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static const char *get_text(const Link *link, const char *key, const char *otherwise) {
  const char *value = g_hash_table_lookup(link->values, key);
  return value && *value ? value : otherwise;
}

static gboolean get_flag(const Link *link, const char *key, gboolean otherwise) {
  return !g_str_equal(get_text(link, key, otherwise ? "true" : "false"), "false");
}

static double to_number(Link *link, const char *key, const char *text, double low, double high) {
  double value = 0;
  if (pt_text_to_number(text, &value) && value >= low && value <= high)
    return value;
  if (!link->error)
    pt_set_error(&link->error, _("%s is “%s”, and has to be a number from %s to %s"), key, text,
                 pt_text_exact(low).str, pt_text_exact(high).str);
  return low;
}

static double get_number(Link *link, const char *key, const char *otherwise, double low,
                         double high) {
  return to_number(link, key, get_text(link, key, otherwise), low, high);
}

/* @names pairs Playground's names with ours, the default first. */
static const char *get_name(Link *link, const char *key, const char *const *names) {
  const char *given = get_text(link, key, names[0]);
  for (guint i = 0; names[i]; i += 2)
    if (g_str_equal(given, names[i]))
      return names[i + 1];
  if (!link->error)
    pt_set_error(&link->error, _("%s is “%s”, which Playground does not have"), key, given);
  return names[1];
}

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static PtData *read_data(Link *link, PtRecipe *recipe, gboolean regression) {
  static const char *const features[] = {"x",       "y",    "xSquared", "ySquared",
                                         "xTimesY", "sinX", "sinY"};
  const char *kind = regression ? get_name(link, "regDataset",
                                           NAMES("reg-plane", "plane", "reg-gauss", "gaussians"))
                                : get_name(link, "dataset",
                                           NAMES("circle", "circle", "xor", "xor", "gauss", "blobs",
                                                 "spiral", "spirals"));
  *recipe = (PtRecipe){pt_choices_find(&pt_generators, kind, NULL), POINTS,
                       get_number(link, "noise", "0", 0, 100) / 100,
                       g_str_hash(get_text(link, "seed", "")) % 100000, !regression};
  PtPreparation preparation = {regression ? PT_TASK_REGRESSION : PT_TASK_CLASSIFICATION,
                               .split_seed = recipe->seed};
  preparation.test_fraction = (100 - get_number(link, "percTrainData", "50", 5, 100)) / 100;
  for (guint i = 0; i < G_N_ELEMENTS(features); i++)
    preparation.derived |= (guint)get_flag(link, features[i], i < 2) << i;
  if (!preparation.derived && !link->error)
    pt_set_error(&link->error, _("every input is switched off"));
  g_autoptr(PtTable) table = pt_recipe_make_table(recipe);
  return pt_data_new(table, &preparation, NULL);
}

static void read_layers(Link *link, PtExperiment *experiment, gboolean regression) {
  const char *shape = g_hash_table_lookup(link->values, "networkShape");
  const char *activation =
      get_name(link, "activation",
               NAMES("tanh", "tanh", "relu", "relu", "sigmoid", "sigmoid", "linear", "linear"));
  const char *init = get_flag(link, "initZero", FALSE) ? "zero" : "uniform";
  g_auto(GStrv) sizes = g_strsplit(shape ? shape : "4,2", ",", PT_MAX_LAYERS - 1);
  for (guint l = 0; sizes[l]; l++)
    experiment->layers[experiment->n_layers++] = pt_layer_plan(
        (guint)to_number(link, "networkShape", sizes[l], 1, PT_MAX_NEURONS), activation, init);
  experiment->layers[experiment->n_layers++] =
      pt_layer_plan(1, regression ? "linear" : "tanh", init);
}

static void read_training(Link *link, PtTraining *training) {
  const char *penalty =
      get_name(link, "regularization", NAMES("none", "none", "L1", "l1", "L2", "l2"));
  training->rate = get_number(link, "learningRate", "0.03", 0, 1e6);
  training->batch = (guint64)get_number(link, "batchSize", "10", 1, POINTS);
  /* Playground divides the penalty, like the gradient, by the rows in a batch. */
  double strength = get_number(link, "regularizationRate", "0", 0, 1e6) / (double)training->batch;
  training->l1 = g_str_equal(penalty, "l1") ? strength : 0;
  training->l2 = g_str_equal(penalty, "l2") ? strength : 0;
  training->shuffle = TRUE;
  training->max_epochs = 2000;
  pt_training_choose(training, "batch_update", "mean");
}

gboolean pt_playground_read(const char *text, PtDocument *document, GError **error) {
  g_autoptr(GHashTable) values = g_uri_parse_params(strchr(text, '#') ? strchr(text, '#') + 1 : "",
                                                    -1, "&", G_URI_PARAMS_NONE, error);
  g_autoptr(PtExperiment) experiment = pt_experiment_new();
  Link link = {values};
  if (values) {
    gboolean regression =
        *get_name(&link, "problem",
                  NAMES("classification", "classification", "regression", "regression")) == 'r';
    experiment->data = read_data(&link, &experiment->recipe, regression);
    read_layers(&link, experiment, regression);
    read_training(&link, &experiment->training);
  }
  if (link.error)
    g_propagate_error(error, link.error);
  if (!values || link.error) {
    g_prefix_error(error, _("Playground link: "));
    return FALSE;
  }
  experiment->training.seed = experiment->recipe.seed;
  experiment->title =
      g_strdup_printf(_("%s, from Playground"), _(experiment->recipe.generator->choice.label));
  document->bookmark = pt_bookmark_new(experiment);
  document->is_link = TRUE;
  document->shows_test = get_flag(&link, "showTestData", FALSE);
  document->discretises = get_flag(&link, "discretize", FALSE);
  return TRUE;
}
