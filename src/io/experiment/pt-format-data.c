/* "data": the table or its recipe, and how it is prepared. */
#include "pt-format.h"
#include "pt-text.h"

enum { MAX_SPELLED_CELLS = 20000 };

static const PtChoice scalings[] = {{"none"}, {"standard"}};
static const PtChoices scaling_choices = PT_CHOICES(scalings);

static void read_column(const PtJson *json, PtColumn *column) {
  if (!pt_json_is_object(json)) {
    column->name = g_strdup(pt_json_string(json));
    return;
  }
  PtJson name = pt_json_member(json, "name"), labels = pt_json_member(json, "labels");
  pt_json_check_keys(json, "name labels source");
  column->name = g_strdup(pt_json_string(&name));
  column->source = (guint)pt_json_get_count(json, "source", 1, PT_MAX_COLUMNS, 0);
  if (!pt_json_exists(&labels))
    return;
  guint count = pt_json_length(&labels);
  column->labels = g_new0(char *, count + 1);
  for (guint k = 0; k < count; k++) {
    PtJson label = pt_json_element(&labels, k);
    column->labels[k] = g_strdup(pt_json_string(&label));
  }
  if (count == 0)
    pt_json_fail(&labels, _("is empty"));
}

static void write_columns(PtJsonWriter *writer, const char *key, const PtColumn *columns,
                          guint count) {
  (columns->source ? pt_json_open : pt_json_open_flat)(writer, key, '[');
  for (const PtColumn *column = columns; column < columns + count; column++) {
    if (!column->labels && !column->source) {
      pt_json_put_string(writer, NULL, column->name);
      continue;
    }
    pt_json_open_flat(writer, NULL, '{');
    pt_json_put_string(writer, "name", column->name);
    if (column->source)
      pt_json_put_number(writer, "source", column->source);
    if (column->labels)
      pt_json_put_strings(writer, "labels", column->labels);
    pt_json_close(writer, '}');
  }
  pt_json_close(writer, ']');
}

/* A column holds labels if it lists them, or if its first value is text. */
static void read_cells(const PtJson *rows, PtTable *table, guint c) {
  PtColumn *column = &table->columns[c];
  g_autoptr(GHashTable) indices = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GStrvBuilder) found = g_strv_builder_new();
  gboolean numbers = FALSE;
  for (guint k = 0; column->labels && column->labels[k]; k++)
    g_hash_table_insert(indices, column->labels[k], GUINT_TO_POINTER(k + 1));
  for (guint r = 0; r < table->n_rows && pt_json_ok(rows); r++) {
    PtJson row = pt_json_element(rows, r), cell = pt_json_element(&row, c);
    double *value = &pt_table_row(table, r)[c];
    if (!pt_json_exists(&cell)) {
      *value = NAN;
    } else if (numbers || (g_hash_table_size(indices) == 0 && !pt_json_is_string(&cell))) {
      *value = pt_json_number(&cell);
      numbers = TRUE;
    } else {
      const char *label = pt_json_string(&cell);
      if (!g_hash_table_contains(indices, label)) {
        if (column->labels)
          pt_json_fail(&cell, _("“%s” is not among the labels of “%s”"), label, column->name);
        g_strv_builder_add(found, label);
        g_hash_table_insert(indices, (gpointer)label,
                            GUINT_TO_POINTER(g_hash_table_size(indices) + 1));
      }
      *value = GPOINTER_TO_UINT(g_hash_table_lookup(indices, label)) - 1;
    }
  }
  if (!column->labels && g_hash_table_size(indices) > 0)
    column->labels = g_strv_builder_end(found);
}

static void read_rows(const PtJson *rows, PtTable *table) {
  for (guint r = 0; r < table->n_rows && pt_json_ok(rows); r++) {
    PtJson row = pt_json_element(rows, r);
    pt_json_check_length(&row, pt_table_width(table),
                         _("a value for each input and then each target"));
  }
  for (guint c = 0; c < pt_table_width(table); c++)
    read_cells(rows, table, c);
}

static void unpack_rows(const PtJson *rows, GBytes **packed, PtTable *table) {
  guint width = pt_table_width(table);
  if (g_bytes_get_size(*packed) == 0 ||
      g_bytes_get_size(*packed) != sizeof(double) * table->n_rows * width) {
    pt_json_fail(rows, _("does not hold a whole number of rows"));
    return;
  }
  g_bytes_unref(table->store);
  table->store = g_steal_pointer(packed);
  table->cells = (double *)g_bytes_get_data(table->store, NULL);
  for (guint c = 0; c < width; c++) {
    guint labels = table->columns[c].labels ? g_strv_length(table->columns[c].labels) : 0;
    for (guint r = 0; labels > 0 && r < table->n_rows; r++) {
      double cell = pt_table_row(table, r)[c];
      if (!isnan(cell) && !(cell >= 0 && cell < labels && cell == floor(cell)))
        pt_json_fail(rows, _("row %u names no label of “%s”"), r + 1, table->columns[c].name);
    }
  }
}

static PtTable *read_table(const PtJson *json) {
  PtJson inputs = pt_json_member(json, "inputs"), targets = pt_json_member(json, "targets");
  PtJson rows = pt_json_member(json, "rows");
  guint n_inputs = pt_json_length(&inputs), n_targets = pt_json_length(&targets),
        width = n_inputs + n_targets;
  GError *cause = NULL;
  if (n_inputs == 0 || n_targets == 0) {
    pt_json_fail(n_inputs ? &targets : &inputs, _("needs at least one name"));
    return NULL;
  }
  g_autoptr(GBytes) packed = pt_json_is_string(&rows) ? pt_json_dup_doubles(&rows) : NULL;
  gsize n_rows = packed ? g_bytes_get_size(packed) / sizeof(double) / width : pt_json_length(&rows);
  if (!pt_table_check_size(n_rows, width, &cause)) {
    pt_json_blame(json, cause);
    return NULL;
  }
  PtTable *table = pt_table_new((guint)n_rows, n_inputs, n_targets);
  table->source_width = (guint)pt_json_get_count(json, "source_columns", 0, PT_MAX_COLUMNS, 0);
  for (guint c = 0; c < width; c++) {
    PtJson column =
        c < n_inputs ? pt_json_element(&inputs, c) : pt_json_element(&targets, c - n_inputs);
    read_column(&column, &table->columns[c]);
  }
  if (packed)
    unpack_rows(&rows, &packed, table);
  else
    read_rows(&rows, table);
  for (guint c = 0; c < width && pt_json_ok(json); c++)
    if (table->columns[c].labels)
      pt_labels_sort(table->columns[c].labels, table->cells + c, table->n_rows, width);
  return table;
}

static void write_table(PtJsonWriter *writer, const PtTable *table) {
  gsize cells = (gsize)table->n_rows * pt_table_width(table);
  write_columns(writer, "inputs", table->columns, table->n_inputs);
  write_columns(writer, "targets", table->columns + table->n_inputs, table->n_targets);
  if (table->source_width)
    pt_json_put_number(writer, "source_columns", table->source_width);
  if (cells > MAX_SPELLED_CELLS) {
    pt_json_put_packed(writer, "rows", table->cells, cells);
    return;
  }
  pt_json_open(writer, "rows", '[');
  for (guint r = 0; r < table->n_rows; r++) {
    pt_json_open_flat(writer, NULL, '[');
    for (guint c = 0; c < pt_table_width(table); c++) {
      double cell = pt_table_row(table, r)[c];
      if (table->columns[c].labels && !isnan(cell))
        pt_json_put_string(writer, NULL, table->columns[c].labels[(guint)cell]);
      else
        pt_json_put_number(writer, NULL, cell);
    }
    pt_json_close(writer, ']');
  }
  pt_json_close(writer, ']');
}

static PtRecipe read_recipe(const PtJson *json) {
  PtJson kind = pt_json_member(json, "kind");
  pt_json_check_keys(json, "kind rows noise seed bipolar");
  PtRecipe recipe = {pt_json_choice(&kind, &pt_generators)};
  recipe.n_rows = (guint)pt_json_get_count(json, "rows", 2, PT_MAX_ROWS, 400);
  recipe.noise = pt_json_get_number(json, "noise", 0, 1, 0);
  recipe.seed = pt_json_get_count(json, "seed", 0, PT_MAX_COUNT, 1);
  recipe.bipolar = pt_json_get_flag(json, "bipolar");
  return recipe;
}

static void write_recipe(PtJsonWriter *writer, const PtRecipe *recipe) {
  pt_json_open_flat(writer, "generate", '{');
  pt_json_put_string(writer, "kind", recipe->generator->choice.name);
  pt_json_put_number(writer, "rows", recipe->n_rows);
  pt_json_put_number(writer, "noise", recipe->noise);
  pt_json_put_number(writer, "seed", (double)recipe->seed);
  pt_json_put_flag(writer, "bipolar", recipe->bipolar);
  pt_json_close(writer, '}');
}

static PtPreparation read_preparation(const PtJson *json, guint64 seed) {
  PtJson task = pt_json_member(json, "task"), features = pt_json_member(json, "features");
  PtPreparation preparation = {PT_TASK_GUESS};
  if (pt_json_exists(&task))
    preparation.task = pt_choices_index(&pt_tasks, pt_json_choice(&task, &pt_tasks));
  preparation.standardise = pt_json_get_choice(json, "scale", &scaling_choices) != scalings;
  preparation.test_fraction = pt_json_get_number(json, "test_fraction", 0, 0.95, 0);
  preparation.split_seed = pt_json_get_count(json, "split_seed", 0, PT_MAX_COUNT, seed);
  preparation.image_width = (guint)pt_json_get_count(json, "image_width", 1, PT_MAX_COLUMNS, 0);
  for (guint i = 0; pt_json_exists(&features) && i < pt_json_length(&features); i++) {
    PtJson feature = pt_json_element(&features, i);
    guint bit = 1U << pt_choices_index(&pt_derivations, pt_json_choice(&feature, &pt_derivations));
    if (bit <= preparation.derived)
      pt_json_fail(&feature,
                   _("features go in the order x1, x2, x1^2, x2^2, x1*x2, sin(x1), sin(x2)"));
    preparation.derived |= bit;
  }
  return preparation;
}

void pt_format_read_data(const PtJson *json, PtExperiment *experiment) {
  PtJson generate = pt_json_member(json, "generate"), rows = pt_json_member(json, "rows");
  GError *cause = NULL;
  if (!pt_json_check_keys(json, "inputs targets rows generate task scale test_fraction split_seed "
                                "features image_width source_columns"))
    return;
  if (pt_json_exists(&generate))
    experiment->recipe = read_recipe(&generate);
  gboolean generated = experiment->recipe.generator && !pt_json_exists(&rows);
  g_autoptr(PtTable) table =
      generated ? pt_recipe_make_table(&experiment->recipe) : read_table(json);
  PtPreparation preparation = read_preparation(json, experiment->training.seed);
  if (pt_json_ok(json) && !(experiment->data = pt_data_new(table, &preparation, &cause)))
    pt_json_blame(json, cause);
}

void pt_format_write_data(PtJsonWriter *writer, const PtExperiment *experiment) {
  const PtPreparation *preparation = &experiment->data->preparation;
  pt_json_open(writer, "data", '{');
  pt_json_put_string(writer, "task", pt_choices_name(&pt_tasks, preparation->task));
  pt_json_put_string(writer, "scale", scalings[preparation->standardise ? 1 : 0].name);
  pt_json_put_number(writer, "test_fraction", preparation->test_fraction);
  pt_json_put_number(writer, "split_seed", (double)preparation->split_seed);
  if (preparation->image_width)
    pt_json_put_number(writer, "image_width", preparation->image_width);
  if (preparation->derived) {
    pt_json_open_flat(writer, "features", '[');
    for (guint i = 0; i < experiment->data->n_features; i++)
      pt_json_put_string(writer, NULL, experiment->data->features[i].derivation->choice.name);
    pt_json_close(writer, ']');
  }
  if (experiment->recipe.generator)
    write_recipe(writer, &experiment->recipe);
  write_table(writer, experiment->data->table);
  pt_json_close(writer, '}');
}
