/* Parses JSON with json-glib, after a scan for what that would let through or could not bear. */
#pragma once

#include <json-glib/json-glib.h>

/* Packed numbers can be a hundred megabytes, which json-glib would copy three times over. So a long
 * string is parsed as this mark, and then its place in the text. */
#define PT_JSON_LONG_STRING "\x7f@"

JsonNode *pt_json_parse(const char *text, GError **error);
