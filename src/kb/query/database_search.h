/* Searches the stored reports of one database. */
#ifndef DJ_KB_QUERY_DATABASE_SEARCH_H
#define DJ_KB_QUERY_DATABASE_SEARCH_H

#include "kb/query/source.h"

dj_status dj_search_database(dj_kb *database, const dj_search_request *request, dj_arena *arena,
                             dj_search_results *results, dj_error *error);

#endif
