/* Merging and splitting failures. A "home" is a failure as it was before any merge. */
#ifndef DJ_STORE_MERGES_H
#define DJ_STORE_MERGES_H

#include "model/stored.h"
#include "store/store.h"

/* One of the homes that make up a failure. */
typedef struct {
    int64_t id;
    int64_t joined; /* the home that it was merged with; 0 for the one that gives the failure its id */
    int64_t causes;
} dj_merge_part;

typedef DJ_LIST(dj_merge_part) dj_merge_parts;

/* Every failure that was merged into another, in order. */
dj_merge_parts dj_store_merged_failures(dj_store *store, dj_arena *arena);
/* In order of id. */
dj_merge_parts dj_store_merge_parts(dj_store *store, int64_t failure, dj_arena *arena);
/* The message of the home's first cause. */
dj_str dj_store_merge_part_text(dj_store *store, int64_t failure, int64_t home, dj_arena *arena);
/* The reports that store a fix or a mismatch that was given to the failure. */
dj_ids dj_store_keepers(dj_store *store, int64_t failure, dj_arena *arena);

void dj_store_merge_failures(dj_store *store, int64_t into, int64_t failure);
/* Makes a home part of the failure `root`, or with `joined` 0 that failure itself. Call dj_store_reassign after. */
void dj_store_set_home(dj_store *store, const dj_merge_part *home, int64_t root);
bool dj_store_was_unmerged(dj_store *store, int64_t home);
/* Moves one cause to a home of its own, whatever its fingerprint. Call dj_store_reassign after. */
void dj_store_split_cause(dj_store *store, int64_t report, size_t position, int64_t home);
/* Moves each cause and offer of a former failure to the one that has it now. */
void dj_store_reassign(dj_store *store, int64_t former);

#endif
