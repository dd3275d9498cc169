/*
 * Fixes, in two tables. A source fix is a fix's id with what people entered, if anything. A shown fix is derived: what
 * was mined or entered, with corrections applied.
 */
#ifndef DJ_STORE_FIXES_H
#define DJ_STORE_FIXES_H

#include "model/stored.h"
#include "store/store.h"
#include "store/votes.h"

/* The id of the fix in that part of the report, or 0. */
int64_t dj_store_find_fix(dj_store *store, int64_t report, dj_str part);
/* `id` is 0 for the next free one. Gives the id. */
int64_t dj_store_add_fix(dj_store *store, int64_t id, int64_t report, dj_str part);
/* In order of id. The text is empty for a fix that is only mined. */
dj_fixes dj_store_source_fixes(dj_store *store, int64_t report, dj_arena *arena);
dj_fixes dj_store_removed_fixes(dj_store *store, int64_t failure, dj_arena *arena);
/* The shown fix, or the source fix if it is not shown. False if it has no text, or there is no such fix. */
bool dj_store_load_fix(dj_store *store, int64_t id, dj_arena *arena, dj_fix *fix);
bool dj_store_has_fix_id(dj_store *store, int64_t id);
/* Saves all of it but its report, part, failure, score and votes. */
void dj_store_update_fix(dj_store *store, const dj_fix *fix);
/* Changes its report and part. */
void dj_store_move_fix(dj_store *store, const dj_fix *fix);
void dj_store_erase_fix(dj_store *store, int64_t id);

void dj_store_add_shown_fix(dj_store *store, const dj_fix *fix);
void dj_store_remove_shown_fix(dj_store *store, int64_t fix);
/* Moves each shown fix of a failure that was merged or split to the one that has it now. */
void dj_store_reassign_shown_fixes(dj_store *store, int64_t former_failure);
bool dj_store_has_fixes(dj_store *store, int64_t failure);
dj_fixes dj_store_report_fixes(dj_store *store, int64_t report, dj_arena *arena);
/* The best `limit` of those that failed, or of those that did not. */
dj_fixes dj_store_failure_fixes(dj_store *store, int64_t failure, bool failed, size_t limit, dj_arena *arena);
/* The newest `limit` of those that people added or moved to it. */
dj_fixes dj_store_given_fixes(dj_store *store, int64_t failure, size_t limit, dj_arena *arena);

#endif
