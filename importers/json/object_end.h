/* Finds where a JSON object ends without parsing it, and where to go on if it is broken. */
#ifndef DJ_IMPORTERS_JSON_OBJECT_END_H
#define DJ_IMPORTERS_JSON_OBJECT_END_H

#include "importers/unread.h"

enum {
    DJ_JSON_DEPTH_LIMIT = 128,
    DJ_JSON_VALUE_LIMIT = 500000, /* in one record; cJSON takes about 100 bytes for each */
};

typedef enum {
    DJ_JSON_WHOLE,
    DJ_JSON_WRAPPER, /* not a record, but holds records, as {"issues": [...]} */
    DJ_JSON_BROKEN,
    DJ_JSON_CUT,
    DJ_JSON_TOO_LARGE,
    DJ_JSON_TOO_DEEP,
} dj_json_outcome;

typedef struct {
    dj_json_outcome outcome;
    size_t len;         /* of the unread text: the object, or what to drop to get past it */
    size_t resume;      /* where a later line starts like a record, in case the object does not parse; else `len` */
    bool needs_mending; /* holds something that cJSON gets wrong; see dj_json_mend */
} dj_json_extent;

/* The unread text starts with a brace. Only an object that is too large is dropped from it on the way. */
dj_json_extent dj_json_find_object_end(dj_unread *unread);

/* Appends the text with NULs and lone surrogates replaced, NaN as null, and no trailing commas or stray backslashes. */
void dj_json_mend(dj_buf *out, dj_str text);

#endif
