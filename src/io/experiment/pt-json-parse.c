/* json-glib recurses without limit, takes 100 bytes a value, wraps long integers round, reads 010
 * as octal, keeps the last of repeated keys or of several objects, and in some versions drops the
 * backslash of an unknown escape. */
#include "pt-json-parse.h"

#include "pt-error.h"
#include "pt-text.h"

#include <string.h>

enum {
  MAX_DEPTH = 32,
  MAX_VALUES = 20000000, /* more than the largest network has weights */
  MAX_INTEGER_DIGITS = 18,
  LONGEST_PARSED_STRING = 1 << 16
};

typedef struct {
  const char *text, *at;
  guint depth, commas;
  GHashTable *keys[MAX_DEPTH + 1]; /* of each object that is open; NULL until it has one */
  GString *shortened;              /* the text without its long strings, */
  const char *copied;              /* up to here */
} Scan;

static bool scan_number(Scan *scan, GError **error) {
  gsize digits = strspn(scan->at, "0123456789");
  const char *start = scan->at;
  scan->at += strspn(start, "0123456789.eE+-");
  if (*start == '0' && digits > 1)
    return pt_fail(error, _("a number cannot start with a needless 0"));
  return digits <= MAX_INTEGER_DIGITS || scan->at > start + digits ||
         pt_fail(error, _("write so large a number with an exponent, as in 1e20"));
}

static bool check_escape(const char *word, GError **error) {
  /* These are sound JSON, but nobody means a tab and then “heta”. */
  static const char *const latex[] = {"bar",  "beta", "frac", "nabla", "rho",   "rightarrow",
                                      "tanh", "tau",  "text", "theta", "times", nullptr};
  gsize letters = 0;
  while (letters < 12 && g_ascii_isalpha(word[letters]))
    letters++;
  PtText name = pt_text("%.*s", (int)letters, word);
  bool sound = *word == 'u' ? strspn(word + 1, "0123456789abcdefABCDEF") >= 4 &&
                                  !g_str_has_prefix(word, "u0000")
                            : strchr("\"\\/bfnrt", *word) && !g_strv_contains(latex, name.str);
  return sound ||
         pt_fail(error, _("a backslash in text has to be doubled, as in \\\\%s"), name.str);
}

static bool note_key(Scan *scan, const char *start, GError **error) {
  GHashTable **keys = &scan->keys[scan->depth];
  char *key = g_strndup(start, (gsize)(scan->at - 1 - start));
  if (!*keys)
    *keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  return g_hash_table_add(*keys, key) || pt_fail(error, _("the key “%s” is given twice"), key);
}

static bool scan_string(Scan *scan, GError **error) {
  const char *start = ++scan->at;
  gsize plain = strcspn(start, "\"\\\n");
  for (scan->at += plain; *scan->at && *scan->at != '"'; scan->at += strcspn(scan->at, "\"\\")) {
    bool escapes = *scan->at == '\\' && scan->at[1];
    if (escapes && !check_escape(scan->at + 1, error))
      return false;
    scan->at += escapes ? 2 : 1;
  }
  if (!*scan->at)
    return true;

  scan->at++;
  if (scan->at[strspn(scan->at, " \t\r\n")] == ':')
    return note_key(scan, start, error);
  if (plain > LONGEST_PARSED_STRING && start[plain] == '"') {
    g_string_append_len(scan->shortened, scan->copied, start - scan->copied);
    g_string_append_printf(scan->shortened, PT_JSON_LONG_STRING "%td", start - scan->text);
    scan->copied = start + plain;
  }
  return true;
}

static bool scan_token(Scan *scan, GError **error) {
  char c = *scan->at;
  if (c == '/' || c == '#')
    return pt_fail(error, _("JSON has no comments; put remarks in “description”"));
  if (c == '\'')
    return pt_fail(error, _("JSON takes text in double quotes"));
  if (scan->depth == 0 && (c != '{' || scan->at != scan->text + strspn(scan->text, " \t\r\n")))
    return pt_fail(error, _("there is text outside the experiment’s braces"));
  if (g_ascii_isdigit(c))
    return scan_number(scan, error);
  if (c == '"')
    return scan_string(scan, error);

  if (c == ',' && ++scan->commas == MAX_VALUES)
    return pt_fail(error,
                   _("there are more values than the limit of %s; open a large table as a table"),
                   pt_text_count(MAX_VALUES).str);
  if ((c == '[' || c == '{') && scan->depth++ == MAX_DEPTH)
    return pt_fail(error, _("brackets are nested deeper than the limit of %d"), MAX_DEPTH);
  if (c == ']' || c == '}')
    g_clear_pointer(&scan->keys[scan->depth--], g_hash_table_unref);
  scan->at++;
  return true;
}

static GString *dup_checked(const char *text, GError **error) {
  g_autoptr(GString) shortened = g_string_new(nullptr);
  Scan scan = {.text = text, .at = text, .shortened = shortened, .copied = text};
  bool sound = true;
  while (sound && *(scan.at += strspn(scan.at, " \t\r\n\f\v")))
    sound = scan_token(&scan, error);
  for (guint depth = 0; depth <= MAX_DEPTH; depth++)
    g_clear_pointer(&scan.keys[depth], g_hash_table_unref);
  if (sound)
    return g_string_append(g_steal_pointer(&shortened), scan.copied);

  guint line = 1;
  for (; text < scan.at; text++)
    line += *text == '\n';
  g_prefix_error(error, _("line %u: "), line);
  return nullptr;
}

JsonNode *pt_json_parse(const char *text, GError **error) {
  g_autoptr(GString) checked = dup_checked(text, error);
  g_autoptr(JsonParser) parser = json_parser_new();
  g_autoptr(GError) cause = nullptr;
  if (!checked)
    return nullptr;
  if (!json_parser_load_from_data(parser, checked->str, -1, &cause)) {
    g_autoptr(GRegex) place = g_regex_new("^<data>:(\\d+):(\\d+): (Parse error: )?", 0, 0, nullptr);
    g_autofree char *message =
        g_regex_replace(place, cause->message, -1, 0, _("line \\1, column \\2: "), 0, nullptr);
    pt_set_error(error, "%s", message);
    return nullptr;
  }
  if (!json_parser_get_root(parser))
    pt_set_error(error, _("the file is empty"));
  return json_parser_steal_root(parser);
}
