/* The objects of `show` for what a database stores, which corrections answer with too. */
#ifndef DJ_KB_QUERY_SHOW_H
#define DJ_KB_QUERY_SHOW_H

#include "kb/handle.h"
#include "model/stored.h"

/* Takes a failure, a report or a fix, by an id with no prefix. */
dj_status dj_show_stored(dj_kb *kb, dj_str id, dj_page page, cJSON *document, dj_arena *arena, dj_error *error);
dj_status dj_show_failure(dj_kb *kb, int64_t failure, dj_page page, cJSON *document, dj_arena *arena, dj_error *error);
void dj_show_fix(dj_kb *kb, const dj_fix *fix, cJSON *document);

#endif
