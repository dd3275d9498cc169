/* The list of a handle's sources, in the order in which their fixes are offered. */
#ifndef DJ_KB_QUERY_SOURCES_H
#define DJ_KB_QUERY_SOURCES_H

#include "kb/query/source.h"

typedef DJ_LIST(dj_source *) dj_source_list;

/* Those that match and search read. Opens them on first use, with a notice for each that is left out. */
dj_status dj_sources_in_use(dj_kb *kb, dj_arena *arena, dj_source_list *sources, dj_error *error);
/* The source that an id belongs to, and the id without its prefix. */
dj_status dj_source_of_id(dj_kb *kb, dj_str id, dj_source **source, dj_str *local_id, dj_error *error);
/* The repository's entries, or NULL. */
dj_status dj_repository_source(dj_kb *kb, dj_source **source, dj_error *error);

/* After a failed begin there is nothing to end. */
dj_status dj_source_begin(dj_source *source, dj_error *error);
dj_status dj_source_end(dj_source *source, dj_status status, dj_error *error);
/* Whether the work can go on without a source that failed. If so, it is left out from now on, and the user is told. */
bool dj_source_leave_out(dj_kb *kb, dj_source *source, dj_status status, const dj_error *error);

#endif
