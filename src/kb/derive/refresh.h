/* Brings derived data up to date with the source data. All but the begin run inside a write transaction. */
#ifndef DJ_KB_DERIVE_REFRESH_H
#define DJ_KB_DERIVE_REFRESH_H

#include "kb/derive/derive_queue.h"
#include "model/stored.h"

typedef enum {
    DJ_REFRESH_NEW,     /* the report has no derived data, memberships or fixes yet */
    DJ_REFRESH_EDITED,  /* its text changed: a cause stays in its failure only if its fingerprint holds */
    DJ_REFRESH_REBUILT, /* the rules changed: its causes carry their failures' ids over to the new fingerprints */
    DJ_REFRESH_REREAD,  /* a log has a new excerpt: as REBUILT, while other reports keep their fingerprints */
} dj_refresh_reason;

typedef struct {
    int64_t report;
    dj_refresh_reason reason;
    const dj_derive_task *ready; /* NULL, or what deriving the stored report would give */
} dj_refresh_job;

/* The reports must not be in the full-text index, and are afterwards. */
dj_status dj_refresh(dj_kb *kb, const dj_refresh_job *jobs, size_t count, dj_error *error);
/* Rebuilds all derived data, and stamps it. */
dj_status dj_refresh_all(dj_kb *kb, dj_error *error);

/* Begins a write transaction, after reindexing in one of its own if the derived data is stale. See dj_kb_end. */
dj_status dj_reindex_and_begin_write(dj_kb *kb, dj_error *error);

/* Takes a report out of the full-text index before its text, causes or offers change, and puts it back. */
dj_status dj_unindex(dj_kb *kb, int64_t report, dj_error *error);
dj_status dj_reindex_text(dj_kb *kb, int64_t report, dj_error *error);

/* Saves what a person entered, and offers it in place of what was mined. The report must be out of the index. */
void dj_publish_entry(dj_kb *kb, dj_fix fix);

#endif
