/*
 * Gathers an import's records and commits them a batch at a time, on another thread, while the next batch is read.
 * No transaction waits for input, so a slow pipe or network stalls no other writer, and every commit leaves the
 * database whole.
 */
#ifndef DJ_KB_IMPORT_BATCH_H
#define DJ_KB_IMPORT_BATCH_H

#include <pthread.h>
#include <stdatomic.h>

#include "kb/import/derive_early.h"
#include "kb/import/record_writer.h"

typedef struct {
    dj_arena arena;
    DJ_LIST(dj_record) records;
    DJ_LIST(const dj_derive_task *) derived; /* for the first records, each derived early or NULL */
    uint64_t derived_with;                   /* the hash of the rule files */
} dj_batch_records;

/* All that the committing thread touches, the knowledge base's handle included. */
typedef struct {
    dj_record_writer writer;
    dj_batch_records batch;
    bool has_pending;      /* comments wait for their issues */
    bool mostly_unchanged; /* the last batch's reports, as when a dump is imported again */
    atomic_bool is_busy;
    dj_status status;
    dj_error error;
} dj_committer;

typedef struct {
    dj_committer committer;
    dj_writer *forward; /* if set, records go here instead */
    dj_batch_records gathered;
    dj_early_deriver early_deriver;
    bool derives_early;
    pthread_t thread;
    bool committing;
    dj_status status; /* a failure sticks */
    dj_error error;
} dj_batch;

/* Takes a scrubbed copy. */
dj_status dj_batch_add(dj_batch *batch, const dj_record *record, dj_error *error);
/* Waits for the running commit. Call it before any other use of the knowledge base's handle. */
dj_status dj_batch_wait(dj_batch *batch, dj_error *error);
/* Commits everything, including comments that came before their issues, and then the sync cursor, if it has a name. */
dj_status dj_batch_finish(dj_batch *batch, dj_pair cursor, dj_error *error);
void dj_batch_free(dj_batch *batch);

#endif
