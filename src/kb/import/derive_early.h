/*
 * Derives a batch's issues on the reading thread, while that would otherwise wait for the previous batch to commit.
 * `./dev bench early` measures the gain. It opens its own rules and miner, since the committer is using the handle's.
 */
#ifndef DJ_KB_IMPORT_DERIVE_EARLY_H
#define DJ_KB_IMPORT_DERIVE_EARLY_H

#include "kb/derive/derive_queue.h"
#include "model/record.h"

/* Start from {0}. */
typedef struct {
    dj_pairs rule_files; /* borrowed from the knowledge base */
    uint64_t rule_files_hash;
    dj_rules *rules;
    dj_miner *miner;
} dj_early_deriver;

/* Switches to the knowledge base's rule files, if they have changed. No other thread may be using its handle. */
void dj_early_deriver_update_rules(dj_early_deriver *deriver, const dj_kb *kb);
/* NULL for a record that is not an issue, and on failure. The committer then derives it, and reports any error. */
const dj_derive_task *dj_derive_early(dj_early_deriver *deriver, const dj_record *record, dj_arena *arena);
void dj_early_deriver_free(dj_early_deriver *deriver);

#endif
