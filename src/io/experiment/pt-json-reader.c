#include "pt-json-reader.h"

#include "pt-text.h"

#include <math.h>

enum {
  MAX_DEPTH = 32,
  MAX_VALUES = 20000000, /* more than the largest network has weights */
  MAX_INTEGER_DIGITS = 18,
  LONGEST_PARSED_ROWS = 1 << 16
};

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

/* json-glib recurses without limit, takes 100 bytes a value, wraps long integers round, reads 010
 * as octal, and keeps only the last of several objects. */
static gboolean check_text(const char *text, GError **error) {
  guint line = 1, depth = 0, commas = 0;
  const char *first = text + strspn(text, " \t\r\n");
  for (const char *c = text; *c; c++) {
    if (*c == '/' || *c == '#')
      return pt_fail(error, _("line %u: JSON has no comments; put remarks in “description”"), line);
    if (*c == '\'')
      return pt_fail(error, _("line %u: JSON takes text in double quotes"), line);
    if (depth == 0 && !g_ascii_isspace(*c) && (c != first || *c != '{'))
      return pt_fail(error, _("line %u: there is text outside the experiment’s braces"), line);
    gsize digits = strspn(c, "0123456789");
    gboolean starts_number = digits > 0 && (c == text || !strchr(".eE+", c[-1])) &&
                             !(c - text > 1 && c[-1] == '-' && strchr("eE", c[-2]));
    if (starts_number && *c == '0' && digits > 1)
      return pt_fail(error, _("line %u: a number cannot start with a needless 0"), line);
    if (starts_number && digits > MAX_INTEGER_DIGITS && (!c[digits] || !strchr(".eE", c[digits])))
      return pt_fail(error, _("line %u: write so large a number with an exponent, as in 1e20"),
                     line);
    c += digits ? digits - 1 : 0;
    if (*c == '"')
      for (c += 1 + strcspn(c + 1, "\"\\"); *c == '\\' && c[1];)
        c += 2 + strcspn(c + 2, "\"\\");
    if (!*c)
      break;

    line += *c == '\n';
    depth += (*c == '[' || *c == '{') - (depth > 0 && (*c == ']' || *c == '}'));
    if (*c == ',' && ++commas == MAX_VALUES)
      return pt_fail(
          error,
          _("line %u: there are more values than the limit of %s; open a large table as a table"),
          line, pt_text_count(MAX_VALUES).str);
    if (depth > MAX_DEPTH)
      return pt_fail(error, _("line %u: brackets are nested deeper than the limit of %d"), line,
                     MAX_DEPTH);
  }
  return TRUE;
}

/* Packed rows can be a hundred megabytes, which json-glib would copy three times over. It gets
 * their place in the text instead, as "@1234". */
static GString *lift_out_packed_rows(const char *text) {
  static const char key[] = "\"rows\": \"";
  GString *rest = g_string_new(NULL);
  const char *done = text;
  for (const char *start = text; (start = strstr(start, key));) {
    start += strlen(key);
    const char *end = start + strcspn(start, "\"\\\n");
    if (*end == '"' && end - start > LONGEST_PARSED_ROWS) {
      g_string_append_len(rest, done, start - done);
      g_string_append_printf(rest, "@%td", start - text);
      start = done = end;
    }
  }
  return g_string_append(rest, done);
}

JsonNode *pt_json_parse(const char *whole, GError **error) {
  g_autoptr(GString) rest = lift_out_packed_rows(whole);
  const char *text = rest->str;
  g_autoptr(JsonParser) parser = json_parser_new();
  g_autoptr(GError) cause = NULL;
  if (!check_text(text, error))
    return NULL;
  if (!json_parser_load_from_data(parser, text, -1, &cause)) {
    g_autoptr(GRegex) place = g_regex_new("^<data>:(\\d+):(\\d+): (Parse error: )?", 0, 0, NULL);
    g_autofree char *message =
        g_regex_replace(place, cause->message, -1, 0, _("line \\1, column \\2: "), 0, NULL);
    pt_set_error(error, "%s", message);
    return NULL;
  }
  if (!json_parser_get_root(parser))
    pt_set_error(error, _("the file is empty"));
  return json_parser_steal_root(parser);
}

gboolean pt_json_exists(const PtJson *json) {
  return json->node && !JSON_NODE_HOLDS_NULL(json->node);
}

static gboolean holds(const PtJson *json, GType type) {
  return pt_json_exists(json) && json_node_get_value_type(json->node) == type;
}

gboolean pt_json_is_string(const PtJson *json) {
  return holds(json, G_TYPE_STRING);
}

gboolean pt_json_is_object(const PtJson *json) {
  return holds(json, JSON_TYPE_OBJECT);
}

gboolean pt_json_fail(const PtJson *json, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  GError *cause = g_error_new_valist(PT_ERROR, PT_ERROR_INVALID, format, arguments);
  va_end(arguments);
  return pt_json_blame(json, cause);
}

gboolean pt_json_blame(const PtJson *json, GError *cause) {
  if (!pt_json_ok(json)) {
    g_error_free(cause);
    return FALSE;
  }
  g_propagate_prefixed_error(json->error, cause, "%s", json->parent ? ": " : "");
  for (const PtJson *at = json; at->parent; at = at->parent) {
    if (at->key)
      g_prefix_error(json->error, "%s%s", at->parent->parent ? "." : "", at->key);
    else
      g_prefix_error(json->error, "[%u]", at->index);
  }
  return FALSE;
}

static gboolean expect(const PtJson *json, gboolean fits, const char *what) {
  return fits ||
         pt_json_fail(json, json->node ? _("expected %s") : _("missing; expected %s"), what);
}

gboolean pt_json_check_keys(const PtJson *json, const char *keys) {
  if (!expect(json, pt_json_is_object(json), _("an object in { }")))
    return FALSE;
  g_auto(GStrv) known = g_strsplit(keys, " ", -1);
  g_autoptr(GList) members = json_object_get_members(json_node_get_object(json->node));
  for (const GList *member = members; member; member = member->next)
    if (!g_strv_contains((const char *const *)known, member->data)) {
      g_autofree char *list = g_strjoinv(", ", known);
      PtJson place = pt_json_member(json, member->data);
      return pt_json_fail(&place, _("unknown key; the keys here are %s"), list);
    }
  return pt_json_ok(json);
}

PtJson pt_json_member(const PtJson *json, const char *key) {
  JsonNode *node = pt_json_is_object(json)
                       ? json_object_get_member(json_node_get_object(json->node), key)
                       : NULL;
  return (PtJson){node, json->error, json, key};
}

guint pt_json_length(const PtJson *json) {
  if (!expect(json, holds(json, JSON_TYPE_ARRAY), _("a list in [ ]")))
    return 0;
  return json_array_get_length(json_node_get_array(json->node));
}

gboolean pt_json_check_length(const PtJson *json, guint length, const char *what) {
  guint found = pt_json_length(json);
  return found == length ? pt_json_ok(json)
                         : pt_json_fail(json, _("has %u, but needs %u: %s"), found, length, what);
}

PtJson pt_json_element(const PtJson *json, guint index) {
  JsonNode *node = index < pt_json_length(json)
                       ? json_array_get_element(json_node_get_array(json->node), index)
                       : NULL;
  return (PtJson){node, json->error, json, NULL, index};
}

double pt_json_number(const PtJson *json) {
  gboolean number = holds(json, G_TYPE_DOUBLE) || holds(json, G_TYPE_INT64);
  return expect(json, number && isfinite(json_node_get_double(json->node)), _("a number"))
             ? json_node_get_double(json->node)
             : 0;
}

const char *pt_json_string(const PtJson *json) {
  gboolean text =
      pt_json_is_string(json) && g_utf8_validate(json_node_get_string(json->node), -1, NULL);
  return expect(json, text, _("text in quotation marks")) ? json_node_get_string(json->node) : "";
}

gboolean pt_json_flag(const PtJson *json) {
  return expect(json, holds(json, G_TYPE_BOOLEAN), _("true or false")) &&
         json_node_get_boolean(json->node);
}

guint64 pt_json_count(const PtJson *json, guint64 low, guint64 high) {
  double value = pt_json_number(json);
  if (value >= (double)low && value <= (double)high && value == floor(value))
    return (guint64)value;
  pt_json_fail(json, _("expected a whole number from %s to %s"), pt_text_count(low).str,
               pt_text_count(high).str);
  return low;
}

gconstpointer pt_json_choice(const PtJson *json, const PtChoices *choices) {
  GError *cause = NULL;
  gconstpointer entry = pt_choices_find(choices, pt_json_string(json), &cause);
  if (!entry)
    pt_json_blame(json, cause);
  return entry ? entry : choices->entries;
}

static GBytes *unpack_doubles(const PtJson *json) {
  const char *packed = json_node_get_string(json->node);
  guint64 place = 0;
  while (json->parent)
    json = json->parent;
  if (*packed == '@' && g_ascii_string_to_unsigned(packed + 1, 10, 0, G_MAXSIZE, &place, NULL))
    packed = json->text + strnlen(json->text, place);
  gsize length = strcspn(packed, "\"");
  guchar *bytes = g_malloc(length / 4 * 3 + 3);
  gsize size = g_base64_decode_step(packed, length, bytes, &(int){0}, &(guint){0});
  return g_bytes_new_take(bytes, size / sizeof(double) * sizeof(double));
}

GBytes *pt_json_dup_doubles(const PtJson *json) {
  if (pt_json_is_string(json))
    return unpack_doubles(json);
  guint count = pt_json_length(json);
  double *values = g_new(double, count);
  for (guint i = 0; i < count; i++) {
    PtJson element = pt_json_element(json, i);
    values[i] = pt_json_exists(&element) ? pt_json_number(&element) : NAN;
  }
  return g_bytes_new_take(values, count * sizeof(double));
}

double pt_json_get_number(const PtJson *json, const char *key, double low, double high,
                          double otherwise) {
  PtJson member = pt_json_member(json, key);
  double value = pt_json_exists(&member) ? pt_json_number(&member) : otherwise;
  if (value < low || value > high)
    pt_json_fail(&member, _("expected a number from %s to %s"), pt_text_exact(low).str,
                 pt_text_exact(high).str);
  return CLAMP(value, low, high);
}

guint64 pt_json_get_count(const PtJson *json, const char *key, guint64 low, guint64 high,
                          guint64 otherwise) {
  PtJson member = pt_json_member(json, key);
  return pt_json_exists(&member) ? pt_json_count(&member, low, high) : otherwise;
}

gboolean pt_json_get_flag(const PtJson *json, const char *key) {
  PtJson member = pt_json_member(json, key);
  return pt_json_exists(&member) && pt_json_flag(&member);
}

const char *pt_json_get_string(const PtJson *json, const char *key) {
  PtJson member = pt_json_member(json, key);
  return pt_json_exists(&member) ? pt_json_string(&member) : NULL;
}

gconstpointer pt_json_get_choice(const PtJson *json, const char *key, const PtChoices *choices) {
  PtJson member = pt_json_member(json, key);
  return pt_json_exists(&member) ? pt_json_choice(&member, choices) : choices->entries;
}
