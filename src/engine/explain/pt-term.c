#include "pt-term.h"

#include <string.h>

/* A parameter's own letter follows those of PT_QUANTITY_PARAMETER and PT_QUANTITY_CHANGE. */
static const char *const symbols[][2] = {
    [PT_QUANTITY_NUMBER] = {""},
    [PT_QUANTITY_INPUT] = {"x"},
    [PT_QUANTITY_TARGET] = {"t"},
    [PT_QUANTITY_NET] = {"net"},
    [PT_QUANTITY_OUTPUT] = {"y"},
    [PT_QUANTITY_ERROR] = {"e"},
    [PT_QUANTITY_DELTA] = {"δ"},
    [PT_QUANTITY_PARAMETER] = {""},
    [PT_QUANTITY_CHANGE] = {"Δ"},
    [PT_QUANTITY_BATCH_SUM] = {"s"},
    [PT_QUANTITY_GRADIENT] = {"g"},
    [PT_QUANTITY_MEAN_GRADIENT] = {"m"},
    [PT_QUANTITY_MEAN_SQUARE] = {"v"},
    [PT_QUANTITY_CELL] = {"value"},
    [PT_QUANTITY_FIRST_CELL] = {"value", "1"},
    [PT_QUANTITY_SECOND_CELL] = {"value", "2"},
    [PT_QUANTITY_CENTRE] = {"mean"},
    [PT_QUANTITY_SPREAD] = {"sd"},
    [PT_QUANTITY_RATE] = {"μ"},
    [PT_QUANTITY_START_RATE] = {"μ", "0"},
    [PT_QUANTITY_RATE_DECAY] = {"decay"},
    [PT_QUANTITY_EPOCHS] = {"epochs"},
    [PT_QUANTITY_MOMENTUM] = {"β"},
    [PT_QUANTITY_L1] = {"λ", "1"},
    [PT_QUANTITY_L2] = {"λ", "2"},
    [PT_QUANTITY_BATCH_ROWS] = {"n"},
    [PT_QUANTITY_FIRST_CORRECTION] = {"c", "1"},
    [PT_QUANTITY_SECOND_CORRECTION] = {"c", "2"},
};

guint pt_term_hash(gconstpointer pointer) {
  const PtTerm *term = pointer;
  PtParameter p = term->subject.parameter;
  return (((p.layer * 1031 + p.neuron) * 2053 + p.input) + term->subject.number) * 31 +
         term->quantity;
}

gboolean pt_term_equal(gconstpointer a, gconstpointer b) {
  const PtTerm *first = a, *second = b;
  return first->quantity == second->quantity && pt_spot_equal(first->subject, second->subject);
}

PtSymbol pt_term_symbol(PtTerm term, const PtNetwork *network) {
  const char *letter = symbols[term.quantity][0], *index = symbols[term.quantity][1];
  if (term.subject.kind != PT_SPOT_PARAMETER)
    return (PtSymbol){.letter = pt_text("%s", letter),
                      .index = term.subject.kind == PT_SPOT_NEURON
                                   ? pt_text("%u", term.subject.number)
                                   : pt_text("%s", index ? index : "")};

  PtParameter parameter = term.subject.parameter;
  const PtLayer *layer = &network->layers[parameter.layer];
  bool offset = pt_network_is_offset(network, parameter),
       lettered = term.quantity == PT_QUANTITY_PARAMETER || term.quantity == PT_QUANTITY_CHANGE;
  guint from = pt_layer_source(layer, parameter.input), to = layer->first_neuron + parameter.neuron;
  const char *own = offset ? layer->shape.offset->symbol : "w";
  return (PtSymbol){.letter = pt_text("%s%s", letter, lettered ? own : ""),
                    .index = offset ? pt_text("%u", to)
                                    : pt_text("%u%s%u", from, to > 9 ? "," : "", to)};
}

PtText pt_term_text(PtTerm term, const PtNetwork *network) {
  PtSymbol symbol = pt_term_symbol(term, network);
  return pt_text("%s%s", symbol.letter.str, pt_text_subscript(symbol.index.str).str);
}

static GString *spell_out(GString *name) {
  static const char *const spellings[][2] = {{"Δ", "d"},     {"∆", "d"},     {"δ", "delta"},
                                             {"θ", "theta"}, {"Θ", "theta"}, {"μ", "mu"},
                                             {"β", "beta"},  {"λ", "lambda"}};
  for (guint i = 0; i < G_N_ELEMENTS(spellings) && !g_str_is_ascii(name->str); i++)
    g_string_replace(name, spellings[i][0], spellings[i][1], 0);
  return name;
}

PtText pt_term_name(PtTerm term, const PtNetwork *network) {
  PtSymbol symbol = pt_term_symbol(term, network);
  g_autoptr(GString) letter = spell_out(g_string_new(symbol.letter.str));
  return pt_text("%s%s", letter->str, g_strdelimit(symbol.index.str, ",", '_'));
}

char *pt_term_dup_plain_name(const char *typed) {
  static const char *const habits[][2] = {
      {"deltaw", "dw"}, {"deltatheta", "dtheta"}, {"deltab", "db"}, {"new", ""}};
  g_autofree char *digits = g_utf8_normalize(typed, -1, G_NORMALIZE_ALL);
  g_autoptr(GString) name = spell_out(g_string_new(digits));
  GString *plain = g_string_new(nullptr);
  for (const char *c = name->str; *c; c++) {
    bool after_digit = plain->len && g_ascii_isdigit(plain->str[plain->len - 1]);
    /* A slash stays, so that a derivative such as d/w13 is not taken for a change. */
    if (g_ascii_isalnum(*c) || *c == '/' || (strchr(",_", *c) && after_digit))
      g_string_append_c(plain, *c == ',' ? '_' : g_ascii_tolower(*c));
  }
  for (guint i = 0; i < G_N_ELEMENTS(habits); i++)
    g_string_replace(plain, habits[i][0], habits[i][1], 1);
  return g_string_free(plain, false);
}
