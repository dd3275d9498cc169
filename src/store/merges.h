/* Merging and splitting failures. After F7 is merged into F3, the failure F3 has two parts: F3 and F7. */
#ifndef DJ_STORE_MERGES_H
#define DJ_STORE_MERGES_H

#include "model/stored.h"
#include "store/store.h"

/* A failure as it was before any merge. */
typedef struct {
    int64_t id;
    int64_t joined; /* the part that it was merged with; 0 for the one that gives the failure its id */
    int64_t causes; /* how many it has of its own */
} dj_merge_part;

typedef DJ_LIST(dj_merge_part) dj_merge_parts;

/* Every failure that was merged into another, in order. */
dj_merge_parts dj_store_merged_failures(dj_store *store, dj_arena *arena);
/* In order of id. */
dj_merge_parts dj_store_merge_parts(dj_store *store, int64_t failure, dj_arena *arena);
/* The message of the part's first cause. */
dj_str dj_store_merge_part_text(dj_store *store, int64_t failure, int64_t part, dj_arena *arena);
/* The reports that hold a fix or a mismatch that was given to the failure. */
dj_ids dj_store_correction_holders(dj_store *store, int64_t failure, dj_arena *arena);

void dj_store_merge_failures(dj_store *store, int64_t into, int64_t failure);
/* Puts the part into the failure `root`. With `joined` 0, it is that failure. Call dj_store_reassign after. */
void dj_store_set_merge_part(dj_store *store, const dj_merge_part *part, int64_t root);
bool dj_store_was_unmerged(dj_store *store, int64_t part);
/* Moves one cause to a part of its own, whatever its fingerprint. Call dj_store_reassign after. */
void dj_store_split_cause(dj_store *store, int64_t report, size_t position, int64_t part);
/* After a merge or split, moves each cause and shown fix of `former` to the failure that has it now. */
void dj_store_reassign(dj_store *store, int64_t former);

#endif
