/* Derives reports before their transaction, on the reading thread, with rules of its own. */
#ifndef DJ_KB_IMPORT_AHEAD_H
#define DJ_KB_IMPORT_AHEAD_H

#include "kb/derive/derive_queue.h"
#include "model/record.h"

/* Start from {0}. */
typedef struct {
    dj_pairs rule_files; /* borrowed from the knowledge base */
    uint64_t rule_files_hash;
    dj_rules *rules;
    dj_miner *miner;
} dj_ahead;

/* Takes up the knowledge base's rule files. No other thread may be using its handle. */
void dj_ahead_follow(dj_ahead *ahead, const dj_kb *kb);
/* NULL for a record that is no issue, and on failure, which the transaction then meets and reports itself. */
const dj_derive_task *dj_ahead_derive(dj_ahead *ahead, const dj_record *record, dj_arena *arena);
void dj_ahead_free(dj_ahead *ahead);

#endif
