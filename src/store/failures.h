/*
 * Failures, and the causes that belong to them. Merging F7 into F3 leaves F7 as the `premerge_id` of its causes, and
 * makes F3 their `failure`, so that the merge can be undone.
 */
#ifndef DJ_STORE_FAILURES_H
#define DJ_STORE_FAILURES_H

#include "model/stored.h"
#include "store/store.h"

/* `id` is 0 for the next free one. Gives the id. */
int64_t dj_store_add_failure(dj_store *store, int64_t id);
/* The failure that this one was merged into, or itself; 0 if there is no such failure. */
int64_t dj_store_failure_root(dj_store *store, int64_t failure);

/* A fingerprint is owned by one pre-merge id, which owns no other. Gives 0 for a fingerprint that is not stored. */
int64_t dj_store_fingerprint_owner(dj_store *store, uint64_t fingerprint);
bool dj_store_owns_fingerprint(dj_store *store, int64_t premerge_id);
void dj_store_set_fingerprint_owner(dj_store *store, uint64_t fingerprint, int64_t premerge_id);
/* Removes the fingerprint if no cause has it any more, so that its owner can take another. */
void dj_store_drop_unused_fingerprint(dj_store *store, uint64_t fingerprint);
void dj_store_clear_fingerprints(dj_store *store);
/* Where a new cause belongs: with causes just like it that were split off, else with its fingerprint. May be {0}. */
dj_membership dj_store_place_for(dj_store *store, uint64_t fingerprint, uint64_t detail);

/* Slow when it has none, as memberships have no index by pre-merge id. */
bool dj_store_has_memberships(dj_store *store, int64_t premerge_id);
dj_memberships dj_store_memberships(dj_store *store, int64_t report, dj_arena *arena);
void dj_store_add_membership(dj_store *store, int64_t report, size_t position, const dj_membership *membership);
void dj_store_clear_memberships(dj_store *store, int64_t report);
dj_stored_causes dj_store_causes(dj_store *store, int64_t report, dj_arena *arena);
void dj_store_add_cause(dj_store *store, int64_t report, size_t position, const dj_stored_cause *cause);
/* Removes the report's causes, shown fixes, issue links and environment. */
void dj_store_clear_derived(dj_store *store, int64_t report);

/* Newest first. An empty project means any. */
dj_ids dj_store_failure_reports(dj_store *store, int64_t failure, dj_str project, size_t limit, size_t offset,
                                dj_arena *arena);
dj_ids dj_store_reports_with_detail(dj_store *store, int64_t failure, uint64_t detail, dj_str project, size_t limit,
                                    dj_arena *arena);
int64_t dj_store_first_report(dj_store *store, int64_t failure);
/* The newest of its reports that may hold fixes, or link to some. */
dj_ids dj_store_failure_threads(dj_store *store, int64_t failure, dj_str project, size_t limit, dj_arena *arena);

#endif
