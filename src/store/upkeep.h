/* Checking, erasing and copying the file. */
#ifndef DJ_STORE_UPKEEP_H
#define DJ_STORE_UPKEEP_H

#include "model/stored.h"
#include "store/store.h"

/* Each gives its first problem, or no text. Damage does not fail the store. */
dj_str dj_store_check_file(dj_store *store, dj_arena *arena);
dj_str dj_store_check_derived(dj_store *store, dj_arena *arena);
/* Rebuilds SQLite's own indexes from their tables. */
void dj_store_rebuild_file_indexes(dj_store *store);

/* A range is what happened in `project` and before `before`. Either may be empty. */
typedef struct {
    dj_str project;
    dj_time before;
} dj_range;

/* The reports that happened only in the range. */
dj_ids dj_store_reports_within(dj_store *store, dj_range range, dj_arena *arena);
int64_t dj_store_count_within(dj_store *store, dj_range range);
/* Erases the range's occurrences, but never a report's last. For a whole project, also its links and sync cursors. */
void dj_store_erase_within(dj_store *store, dj_range range);
/* The report must be out of the full-text index. */
void dj_store_erase_report(dj_store *store, int64_t report);
/* Erases the excerpts that mismatches hold of this log. */
void dj_store_erase_mismatches_of_log(dj_store *store, int64_t report);

/* The reports with a correction that no other report could take over: a vote on their thread's fix, or anything
 * given to a report with no cause. */
dj_ids dj_store_corrected_reports(dj_store *store, dj_arena *arena);

/* The reports of one group match the same logs, so keeping any one of them keeps the group recognisable. */
typedef struct {
    int64_t group;
    int64_t report;
} dj_grouped_report;

typedef DJ_LIST(dj_grouped_report) dj_grouped_reports;

/* The reports of the failures that people gave something to, merged or split: by group, the newest first. */
dj_grouped_reports dj_store_corrected_groups(dj_store *store, dj_arena *arena);

/* Notes that erased text may still be in the file, until dj_store_wipe has succeeded. */
void dj_store_note_unwiped(dj_store *store);
bool dj_store_is_unwiped(dj_store *store);

/* These two run outside a transaction. `wiped` is false if another program's reading keeps erased text in the files. */
dj_status dj_store_wipe(dj_store *store, bool *wiped, dj_error *error);
dj_status dj_store_backup(dj_store *store, const char *path, int64_t *bytes, dj_error *error);

#endif
