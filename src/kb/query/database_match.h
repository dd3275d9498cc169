/* How a database answers a match: the methods `watch`, `find` and `describe` of kb/query/source.h. */
#ifndef DJ_KB_QUERY_DATABASE_MATCH_H
#define DJ_KB_QUERY_DATABASE_MATCH_H

#include "kb/query/source.h"

typedef struct {
    dj_source source;
    dj_kb *database; /* the user's handle, or one of its own for a pack */
    dj_kb *user;     /* whose rules apply */
} dj_database_source;

dj_status dj_database_watch(dj_source *source, dj_question *question, dj_patterns **patterns, dj_error *error);
dj_status dj_database_find(dj_source *source, dj_question *question, dj_matches *matches, dj_error *error);
dj_status dj_database_describe(dj_source *source, dj_question *question, dj_match *match, dj_error *error);

#endif
