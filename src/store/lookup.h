/* Reading the full-text index. */
#ifndef DJ_STORE_LOOKUP_H
#define DJ_STORE_LOOKUP_H

#include "match/similarity.h"
#include "model/stored.h"
#include "store/store.h"

/* Defines the SQL function that a search needs. Call it on each new connection. */
void dj_lookup_connect(dj_store *store);

/* Fills in how many reports hold each of the similarity's words, and gives the number of all reports. */
int64_t dj_lookup_count_words(dj_store *store, dj_similarity *similarity);
/* Up to `limit` reports that pass the filter and share the query's weightiest words. Its cost has a fixed ceiling. */
dj_ids dj_lookup_candidates(dj_store *store, const dj_similarity *similarity, const dj_filter *filter, size_t limit,
                            dj_arena *arena);
/* Whether it was closed as done or has a fix that worked, and is no duplicate. */
bool dj_lookup_is_solved(dj_store *store, int64_t report);
/* The best `limit` reports that an FTS5 expression finds, and how many it finds in all. */
dj_ids dj_lookup_search(dj_store *store, dj_str expression, const dj_filter *filter, size_t limit, dj_arena *arena,
                        size_t *total);
/* The time and project of the report's earliest occurrence that passes the filter. */
dj_occurrence dj_lookup_first_passing(dj_store *store, int64_t report, const dj_filter *filter, dj_arena *arena);

#endif
