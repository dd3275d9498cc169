/* Gives each freshly derived cause its failure, so that ids, merges and splits last through edits and new rules. */
#ifndef DJ_KB_DERIVE_FAILURE_IDS_H
#define DJ_KB_DERIVE_FAILURE_IDS_H

#include "base/map.h"
#include "kb/derive/refresh.h"
#include "model/stored.h"

typedef struct {
    dj_store *store;
    dj_map moved; /* from a former home to where its first cause went instead */
} dj_placing;

/* What a report had before, and for each of those causes the index of the new one that it became, or -1. */
typedef struct {
    dj_memberships places;
    dj_stored_causes causes; /* empty if they were never derived here */
    int64_t *became;
} dj_former_causes;

/* Pairs former and new causes: by fingerprint, then by line, then by rank. */
dj_former_causes dj_placing_recall(dj_store *store, int64_t report, const dj_stored_causes *causes, dj_arena *arena);
/* Fills each cause's place. */
void dj_placing_place(dj_placing *placing, dj_refresh_reason reason, const dj_former_causes *former,
                      dj_stored_causes *causes, dj_arena *arena);
/* Lets the id of each failure that lost all its causes lead to where they went, and frees the placing. */
void dj_placing_finish(dj_placing *placing);

#endif
