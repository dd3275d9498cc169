/* Readers for fields that dumps spell in several ways. Each takes a NULL key for the item itself. */
#ifndef DJ_IMPORTERS_JSON_FIELDS_H
#define DJ_IMPORTERS_JSON_FIELDS_H

#include "importers/source.h"

/* The field, unless it is absent or null. */
const cJSON *dj_field(const cJSON *object, const char *key);
const cJSON *dj_field_either(const cJSON *object, const char *key, const char *other);
/* A positive whole number, written as a number or as text; else 0. */
int64_t dj_field_number(const cJSON *object, const char *key);
/* A date, or seconds or milliseconds since 1970. */
dj_time dj_field_time(const cJSON *object, const char *key);
/* The first item of an array, or of GraphQL's `nodes` or `edges`. */
const cJSON *dj_field_first(const cJSON *list);
/* An item of such a list, without its edge. */
const cJSON *dj_field_node(const cJSON *item);

#define DJ_FIELD_EACH(item, list)                                                                                      \
    for (const cJSON *item = dj_field_first(list); (item); (item) = (item)->next) /* NOLINT(*-parentheses) */

dj_str dj_number_text(dj_source *source, int64_t number);
/* Parses one document, mending it as dj_json_mend does if need be. */
dj_status dj_json_parse_leniently(dj_str text, bool needs_mending, cJSON **document, dj_error *error);

#endif
