/* Reports that read like a given text, whether or not it holds a recognisable error. */
#ifndef DJ_KB_QUERY_RELATED_H
#define DJ_KB_QUERY_RELATED_H

#include "kb/kb.h"
#include "match/document.h"

typedef struct {
    int64_t report;
    double score; /* from 0 to 1 */
    dj_strs why;
} dj_related;

typedef DJ_LIST(dj_related) dj_related_list;

/* Appends at most `limit` reports, best first, and no weak ones. */
dj_status dj_find_related(dj_kb *kb, const dj_document_text *query, const dj_filter *filter, size_t limit,
                          dj_arena *arena, dj_related_list *related, dj_error *error);

#endif
