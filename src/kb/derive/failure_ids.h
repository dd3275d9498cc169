/* Assigns each newly derived cause to a failure. Failure ids, merges and splits survive edits and new rules. */
#ifndef DJ_KB_DERIVE_FAILURE_IDS_H
#define DJ_KB_DERIVE_FAILURE_IDS_H

#include "base/map.h"
#include "model/stored.h"
#include "store/store.h"

typedef enum {
    DJ_REFRESH_NEW,     /* the report has no derived data, memberships or fixes yet */
    DJ_REFRESH_EDITED,  /* its text changed: a cause stays in its failure only if its fingerprint holds */
    DJ_REFRESH_REBUILT, /* the rules changed: its causes carry their failures' ids over to the new fingerprints */
    DJ_REFRESH_REREAD,  /* a log has a new excerpt: as REBUILT, while other reports keep their fingerprints */
} dj_refresh_reason;

typedef struct {
    dj_store *store;
    dj_map moved; /* from a pre-merge id to the one that its first cause has now */
} dj_failure_assigner;

/* What a report had before, and for each of those causes the index of the new one that it became, or -1. */
typedef struct {
    dj_memberships places;
    dj_stored_causes causes; /* empty if they were never derived here */
    int64_t *became;
} dj_former_causes;

/* Pairs former and new causes: by fingerprint, then by line, then by rank. */
dj_former_causes dj_former_causes_load(dj_store *store, int64_t report, const dj_stored_causes *causes,
                                       dj_arena *arena);
/* Fills each cause's `place` with its failure, adding failures as needed. */
void dj_assign_failures(dj_failure_assigner *assigner, dj_refresh_reason reason, const dj_former_causes *former,
                        dj_stored_causes *causes, dj_arena *arena);
/* Merges each failure that lost all its causes into their new failure, so that its id still works. Frees the map. */
void dj_failure_assigner_finish(dj_failure_assigner *assigner);

#endif
