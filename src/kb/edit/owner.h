/*
 * Keeps a fix or a mismatch with the failure or report that it was given to. Each is stored with a report, its
 * holder, through which search finds it. For a failure the holder is any of its reports, and is replaced when that
 * report is split off or erased.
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

/* Saves the fix, and brings the shown fix and the full-text index up to date. */
dj_status dj_save_fix(dj_kb *kb, const dj_fix *fix, dj_error *error);
/* Saves it as the owner's. One with no id gets one. */
dj_status dj_give_fix(dj_kb *kb, dj_fix *fix, const dj_owner *owner, dj_arena *arena, dj_error *error);

/* Moves the fixes and mismatches of failures that the report has left to reports that are still in them. */
dj_status dj_move_corrections_after_split(dj_kb *kb, int64_t report, dj_arena *arena, dj_error *error);
/* The report that would take over a fix when the reports `to_erase` are gone, or 0 if the fix is erased too. */
int64_t dj_next_holder_of_fix(dj_kb *kb, const dj_fix *fix, const dj_map *to_erase, dj_arena *arena);
/* Moves the report's fixes and mismatches to reports of the same failures that are not in `to_erase`. */
dj_status dj_move_corrections_before_erasing(dj_kb *kb, int64_t report, const dj_map *to_erase, dj_arena *arena,
                                             dj_error *error);

#endif
