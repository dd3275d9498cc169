/*
 * Keeps a fix or a mismatch with the failure or report that it was given to. Each is stored with a report, through
 * which search finds it; for a failure that is any of its reports, and changes when that one leaves.
 */
#ifndef DJ_KB_EDIT_OWNER_H
#define DJ_KB_EDIT_OWNER_H

#include "base/map.h"
#include "kb/handle.h"
#include "model/stored.h"

typedef struct {
    int64_t report; /* where to store it */
    size_t cause;
    int64_t given_to; /* the failure as it was named, or DJ_GIVEN_TO_REPORT */
    int64_t failure;  /* after merges; 0 for a report with no cause */
} dj_owner;

/* Takes a failure, or a report for its first cause. */
dj_status dj_find_owner(dj_kb *kb, dj_str id, dj_arena *arena, dj_owner *owner, dj_error *error);
dj_owner dj_owner_at_cause(dj_kb *kb, int64_t report, size_t cause, dj_arena *arena);

/* Saves the fix, and brings its offer and the full-text index up to date. */
dj_status dj_save_fix(dj_kb *kb, const dj_fix *fix, dj_error *error);
/* Saves it as the owner's. One with no id gets one. */
dj_status dj_give_fix(dj_kb *kb, dj_fix *fix, const dj_owner *owner, dj_arena *arena, dj_error *error);

/* Passes on what the report stores for failures that it is no longer part of. */
dj_status dj_pass_on_strays(dj_kb *kb, int64_t report, dj_arena *arena, dj_error *error);
/* The report that would take over a fix when the `doomed` reports are erased, or 0 if the fix goes with its own. */
int64_t dj_heir_of_fix(dj_kb *kb, const dj_fix *fix, const dj_map *doomed, dj_arena *arena);
/* Passes on what people gave a doomed report or its failures, to those of the failures that stay. */
dj_status dj_pass_on_all(dj_kb *kb, int64_t report, const dj_map *doomed, dj_arena *arena, dj_error *error);

#endif
