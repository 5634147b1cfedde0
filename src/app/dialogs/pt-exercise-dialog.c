/* A textbook exercise from the keyboard: a small table, the network, and its starting weights. */
#include "pt-dialogs.h"
#include "pt-exercise.h"
#include "pt-names.h"
#include "pt-prompts.h"
#include "pt-widgets.h"
#include "pt-window.h"

enum { MAX_ENTRIES = 80 };

G_DECLARE_FINAL_TYPE(PtExerciseDialog, pt_exercise_dialog, PT, EXERCISE_DIALOG, AdwWindow)

struct _PtExerciseDialog {
  AdwWindow parent;
  GtkTextBuffer *table;
  GtkEditable *title, *hidden, *rate, *targets;
  GtkDropDown *activation, *offsets;
  GtkGrid *weights;
  GtkLabel *problem;
  GtkWidget *table_view, *create;
  GPtrArray *entries; /* a label and an entry for each parameter */
  char *names;        /* of those parameters */
  GSettings *settings;
};

G_DEFINE_FINAL_TYPE(PtExerciseDialog, pt_exercise_dialog, ADW_TYPE_WINDOW)

static PtExperiment *read_design(PtExerciseDialog *self, GError **error) {
  g_autofree char *table = nullptr;
  g_object_get(self->table, "text", &table, nullptr);
  PtExercise exercise = {
      gtk_editable_get_text(self->title),
      table,
      gtk_editable_get_text(self->targets),
      gtk_editable_get_text(self->hidden),
      gtk_editable_get_text(self->rate),
      pt_choices_get(pt_kernel()->activations, gtk_drop_down_get_selected(self->activation)),
      &pt_offsets[gtk_drop_down_get_selected(self->offsets)]};
  return pt_exercise_design(&exercise, error);
}

static void add_entry(PtExerciseDialog *self, const PtNetwork *layout, PtParameter parameter,
                      const char *text) {
  int row = (int)(layout->layers[parameter.layer].first_neuron + parameter.neuron);
  GtkWidget *entry =
      g_object_new(GTK_TYPE_ENTRY, "width-chars", 6, "max-width-chars", 6, "activates-default",
                   true, "text", text, "placeholder-text", _("random"), nullptr);
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 1.0F, "margin-start", 6, nullptr);
  g_autofree char *name = pt_parameter_describe(layout, parameter);
  pt_widget_name(entry, name);
  pt_widget_set_symbol(label, pt_parameter_symbol(layout, parameter).str);
  gtk_grid_attach(self->weights, label, 2 * (int)parameter.input, row, 1, 1);
  gtk_grid_attach(self->weights, entry, 2 * (int)parameter.input + 1, row, 1, 1);
  g_ptr_array_add(self->entries, entry);
}

/* What was typed stays, as long as the number of parameters does. */
static void show_entries(PtExerciseDialog *self, const PtNetwork *layout) {
  guint count =
      pt_network_count_parameters(layout) <= MAX_ENTRIES ? pt_network_count_parameters(layout) : 0;
  g_autoptr(GString) names = g_string_new(nullptr);
  g_autoptr(GPtrArray) typed = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < count; i++) {
    g_string_append(names, pt_parameter_ascii(layout, pt_network_nth_parameter(layout, i)).str);
    g_ptr_array_add(typed, g_strdup(count == self->entries->len
                                        ? gtk_editable_get_text(self->entries->pdata[i])
                                        : ""));
  }
  if (g_strcmp0(names->str, self->names) == 0)
    return;
  g_free(self->names);
  self->names = g_strdup(names->str);
  g_ptr_array_set_size(self->entries, 0);
  while (gtk_widget_get_first_child(GTK_WIDGET(self->weights)))
    gtk_grid_remove(self->weights, gtk_widget_get_first_child(GTK_WIDGET(self->weights)));
  for (guint i = 0; i < count; i++)
    add_entry(self, layout, pt_network_nth_parameter(layout, i), typed->pdata[i]);
}

static void show_problem(PtExerciseDialog *self, const GError *error, bool insists) {
  g_autofree char *message = g_strdup(error ? error->message : "");
  message[0] = g_ascii_toupper(message[0]);
  pt_widget_set_text(self->problem, message);
  pt_widget_set_class(self->problem, "error", insists);
}

static void change(PtExerciseDialog *self) {
  g_autoptr(GError) error = nullptr;
  if (!self->entries)
    return;
  g_autoptr(PtExperiment) experiment = read_design(self, &error);
  show_problem(self, error, false);
  if (experiment) {
    PtNetwork layout = pt_experiment_layout(experiment);
    show_entries(self, &layout);
  }
}

static GPtrArray *list_texts(PtExerciseDialog *self) {
  gpointer fields[] = {self->title, self->table, self->targets, self->hidden, self->rate};
  GPtrArray *texts = g_ptr_array_new();
  for (guint i = 0; i < G_N_ELEMENTS(fields) + self->entries->len; i++)
    g_ptr_array_add(texts, i < G_N_ELEMENTS(fields)
                               ? fields[i]
                               : self->entries->pdata[i - G_N_ELEMENTS(fields)]);
  return texts;
}

/* However the dialog is closed, it opens as it was left. */
static gboolean keep_typing(PtExerciseDialog *self) {
  g_autoptr(GPtrArray) fields = list_texts(self);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (guint i = 0; i < fields->len; i++) {
    g_autofree char *text = nullptr;
    g_object_get(fields->pdata[i], "text", &text, nullptr);
    g_strv_builder_add(builder, text);
  }
  g_auto(GStrv) texts = g_strv_builder_end(builder);
  g_settings_set(self->settings, "exercise", "(uu^as)",
                 gtk_drop_down_get_selected(self->activation),
                 gtk_drop_down_get_selected(self->offsets), texts);
  return false;
}

static void restore_typing(PtExerciseDialog *self) {
  guint activation = 0, offsets = 0;
  g_auto(GStrv) texts = nullptr;
  g_settings_get(self->settings, "exercise", "(uu^as)", &activation, &offsets, &texts);
  if (!*texts || activation >= pt_kernel()->activations->count || offsets >= PT_N_OFFSETS)
    return;
  gtk_drop_down_set_selected(self->activation, activation);
  gtk_drop_down_set_selected(self->offsets, offsets);
  for (guint i = 0; texts[i]; i++) {
    /* The earlier texts decide which entries there are. */
    g_autoptr(GPtrArray) fields = list_texts(self);
    if (i < fields->len)
      g_object_set(fields->pdata[i], "text", texts[i], nullptr);
  }
}

static void create(PtExerciseDialog *self) {
  g_autoptr(GError) error = nullptr;
  g_autoptr(PtExperiment) experiment = read_design(self, &error);
  g_autofree const char **values = g_new0(const char *, self->entries->len + 1);
  PtWindow *window = PT_WINDOW(gtk_window_get_transient_for(GTK_WINDOW(self)));
  for (guint i = 0; i < self->entries->len; i++)
    values[i] = gtk_editable_get_text(self->entries->pdata[i]);
  if (!experiment || !pt_exercise_set_start(experiment, values, &error)) {
    show_problem(self, error, true);
    return;
  }
  pt_window_take_up(window, pt_bookmark_new(experiment),
                    (PtWork){.unsaved = true, .by_hand = true});
  pt_window_show_details(window, "arithmetic");
  g_settings_reset(self->settings, "exercise");
  gtk_window_destroy(GTK_WINDOW(self));
}

static void pt_exercise_dialog_dispose(GObject *object) {
  g_clear_pointer(&PT_EXERCISE_DIALOG(object)->entries, g_ptr_array_unref);
  g_clear_pointer(&PT_EXERCISE_DIALOG(object)->names, g_free);
  G_OBJECT_CLASS(pt_exercise_dialog_parent_class)->dispose(object);
}

static void pt_exercise_dialog_class_init(PtExerciseDialogClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = pt_exercise_dialog_dispose;
  gtk_widget_class_set_template_from_resource(widget_class, PT_UI("exercise-dialog"));
#define BIND(name) gtk_widget_class_bind_template_child(widget_class, PtExerciseDialog, name)
  BIND(table), BIND(title), BIND(hidden), BIND(rate), BIND(targets), BIND(activation),
      BIND(offsets), BIND(weights), BIND(problem), BIND(table_view), BIND(create);
  gtk_widget_class_bind_template_callback(widget_class, change);
  gtk_widget_class_bind_template_callback(widget_class, create);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", nullptr);
}

static void pt_exercise_dialog_init(PtExerciseDialog *self) {
  GtkTextIter start, end;
  gtk_widget_init_template(GTK_WIDGET(self));
  pt_widget_list_choices(self->activation, pt_kernel()->activations);
  pt_widget_list_choices(self->offsets, &pt_offset_choices);
  gtk_drop_down_set_selected(self->activation,
                             pt_choices_index(pt_kernel()->activations, pt_activation("sigmoid")));
  gtk_drop_down_set_selected(self->offsets, PT_OFFSET_THRESHOLD);
  self->entries = g_ptr_array_new();
  change(self);
  gtk_text_buffer_get_bounds(self->table, &start, &end);
  gtk_text_buffer_select_range(self->table, &start, &end);
  gtk_widget_grab_focus(self->table_view);
}

void pt_exercise_dialog_show(GtkWindow *parent) {
  PtExerciseDialog *self = g_object_new(pt_exercise_dialog_get_type(), "transient-for", parent,
                                        "application", gtk_window_get_application(parent), nullptr);
  self->settings = pt_workspace_get_settings(pt_workspace_of(parent));
  restore_typing(self);
  g_signal_connect(self, "close-request", G_CALLBACK(keep_typing), nullptr);
  gtk_window_present(GTK_WINDOW(self));
}
