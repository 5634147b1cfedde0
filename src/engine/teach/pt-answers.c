#include "pt-answers.h"

#include <string.h>

static char *dup_with_exponent(const char *text) {
  g_autoptr(GRegex) pattern =
      g_regex_new("^(?:(.+?)\\s*[×x*·]\\s*|([-−]?))10(?:\\^[({]?([-−+]?\\d+)[)}]?|(⁻?[⁰¹²³⁴-⁹]+))$",
                  0, 0, nullptr);
  g_autoptr(GMatchInfo) match = nullptr;
  if (!g_regex_match(pattern, text, 0, &match))
    return g_strdup(text);
  g_autofree char *factor = g_match_info_fetch(match, 1);
  g_autofree char *spelled =
      g_match_info_expand_references(match, *factor ? "\\1e\\3\\4" : "\\g<2>1e\\3\\4", nullptr);
  g_autofree char *level = g_utf8_normalize(spelled, -1, G_NORMALIZE_ALL);
  GString *plain = g_string_new(level);
  g_string_replace(plain, PT_MINUS, "-", 0);
  return g_string_free(plain, false);
}

bool pt_written_read(const char *text, PtWritten *written) {
  g_autofree char *trimmed = g_strstrip(g_strdup(text));
  g_autofree char *number = strstr(trimmed, "10") ? dup_with_exponent(trimmed) : g_strdup(trimmed);
  const char *mark = strpbrk(number, ".,"), *exponent = number + strcspn(number, "eE");
  gint64 shift = *exponent ? g_ascii_strtoll(exponent + 1, nullptr, 10) : 0;
  *written = (PtWritten){.decimals = (mark ? (int)strspn(mark + 1, "0123456789") : 0) -
                                     (int)CLAMP(shift, -400, 400)};
  for (const char *c = number; c < exponent; c++)
    written->digits += g_ascii_isdigit(*c) && (written->digits > 0 || *c != '0');
  return pt_text_to_number(number, &written->value);
}

typedef struct {
  const GArray *lines;
  const PtNetwork *network;
  bool delta_is_error;
  GHashTable *by_name; /* without its underscore, to a GSList of line numbers */
  GRegex *pattern;
  guint8 *answered; /* for each line */
  PtAnswers *answers;
} Reader;

static const PtTerm *result_of(const Reader *reader, const GSList *link) {
  return &g_array_index(reader->lines, PtLine, GPOINTER_TO_UINT(link->data)).result;
}

static PtText without_underscore(const char *name) {
  gsize length = strcspn(name, "_");
  return pt_text("%.*s%s", (int)length, name, name + length + (name[length] != 0));
}

static void index_names(Reader *reader) {
  for (guint i = reader->lines->len; i-- > 0;) {
    PtText name = without_underscore(
        pt_term_name(g_array_index(reader->lines, PtLine, i).result, reader->network).str);
    GSList *alike = g_slist_copy(g_hash_table_lookup(reader->by_name, name.str));
    g_hash_table_insert(reader->by_name, g_strdup(name.str),
                        g_slist_prepend(alike, GUINT_TO_POINTER(i)));
  }
}

/* Of the lines that @name can mean, the one nearest to @value: s13 can be that of w13 or of b13. */
static const GSList *find_line(const Reader *reader, const char *name, double value) {
  const GSList *nearest = nullptr;
  double least = INFINITY;
  for (const GSList *link = g_hash_table_lookup(reader->by_name, without_underscore(name).str);
       link; link = link->next) {
    PtText own = pt_term_name(*result_of(reader, link), reader->network);
    bool fits = g_str_equal(own.str, name) || !strchr(name, '_') || !strchr(own.str, '_');
    double away = reader->answered[GPOINTER_TO_UINT(link->data)]
                      ? INFINITY
                      : fabs(result_of(reader, link)->value - value);
    if (fits && (!nearest || away < least)) {
      nearest = link;
      least = away;
    }
  }
  return nearest;
}

static bool is_repeat(const GArray *earlier, const PtGiven *given) {
  for (guint i = 0; i < earlier->len; i++)
    if (g_array_index(earlier, PtGiven, i).line == given->line)
      return g_array_index(earlier, PtGiven, i).given.value == given->given.value;
  return false;
}

/* Returns why it cannot be read; NULL also for a title, a student's name and the like. */
static char *read_line(Reader *reader, const char *text) {
  g_autoptr(GMatchInfo) match = nullptr;
  if (*text == '#' || !g_regex_match(reader->pattern, text, 0, &match))
    return g_regex_match_simple("^(?!#)(\\S*[\\d₀-₉]\\s+)?[-−+]?[.,]?\\d[\\d.,]*$", text, 0, 0)
               ? g_strdup(_("expected a name, = and a value, as in y3 = 0.525"))
               : nullptr;

  g_autofree char *typed = g_strstrip(g_match_info_fetch(match, 1)),
                  *sign = g_match_info_fetch(match, 2), *number = g_match_info_fetch(match, 3),
                  *name = pt_term_dup_plain_name(typed);
  bool alias = reader->delta_is_error && g_str_has_prefix(name, "delta");
  PtGiven given = {};
  bool numeric = pt_written_read(number, &given.given);
  const GSList *line = find_line(reader, alias ? pt_text("e%s", name + strlen("delta")).str : name,
                                 numeric ? given.given.value : 0);
  if (!line)
    return (*sign == ':' ? numeric && !strchr(typed, ' ')
                         : strpbrk(number, "0123456789") != nullptr)
               ? g_strdup_printf(_("“%s” names no value of this row; names look like net3, y3, e5, "
                                   "delta5, dw35, w35, theta3 or w3_12"),
                                 typed)
               : nullptr;
  if (!numeric)
    return *number ? g_strdup_printf(_("“%s” is not a number"), number) : nullptr;

  given.line = GPOINTER_TO_UINT(line->data);
  given.name =
      alias ? pt_text("%s", name) : pt_term_name(*result_of(reader, line), reader->network);
  if (reader->answered[given.line])
    return is_repeat(reader->answers->given, &given)
               ? nullptr
               : g_strdup_printf(_("%s is given twice"), given.name.str);
  reader->answered[given.line] = true;
  g_array_append_val(reader->answers->given, given);
  return nullptr;
}

static void clear_unread(gpointer unread) {
  g_free(((PtUnread *)unread)->why);
}

PtAnswers *pt_answers_read(const char *text, const GArray *lines, const PtNetwork *network,
                           const PtRule *rule) {
  PtAnswers answers = {.given = g_array_new(false, false, sizeof(PtGiven)),
                       .unread = g_array_new(false, false, sizeof(PtUnread))};
  g_autoptr(GHashTable) by_name =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_slist_free);
  g_autoptr(GRegex) pattern =
      g_regex_new("^([^=:≈←]+)([=:≈←])(?:.*[=≈])?\\s*(.*?)[\\s,;.]*$", 0, 0, nullptr);
  g_autoptr(GRegex) remark = g_regex_new("(?<=[\\d⁰¹²³⁴-⁹])\\s+\\(.*\\)$", 0, 0, nullptr);
  g_autofree guint8 *answered = g_new0(guint8, lines->len);
  Reader reader = {.lines = lines,
                   .network = network,
                   .delta_is_error = rule->is_perceptron && !rule->follows_target,
                   .by_name = by_name,
                   .pattern = pattern,
                   .answered = answered,
                   .answers = &answers};
  g_auto(GStrv) typed = g_regex_split_simple("\\r\\n|\\r|\\n", text, 0, 0);
  g_array_set_clear_func(answers.unread, clear_unread);
  index_names(&reader);
  for (guint i = 0; typed[i];) {
    PtUnread unread = {.number = i + 1};
    g_autoptr(GString) line = g_string_new(g_strstrip(typed[i++]));
    while (typed[i] && *g_strstrip(typed[i]) == '=')
      g_string_append(line, typed[i++]);
    g_autofree char *bare = g_regex_replace_literal(remark, line->str, -1, 0, "", 0, nullptr);
    unread.why = read_line(&reader, bare ? bare : line->str);
    if (unread.why)
      g_array_append_val(answers.unread, unread);
  }
  return g_memdup2(&answers, sizeof answers);
}

void pt_answers_free(PtAnswers *answers) {
  g_array_unref(answers->given);
  g_array_unref(answers->unread);
  g_free(answers);
}
