/* The failed and timed-out jobs of one workflow run. */
#ifndef DJ_SYNC_FAILED_JOBS_H
#define DJ_SYNC_FAILED_JOBS_H

#include "sync/sync_state.h"

/* Counts over a whole sync. Start from {.state}. */
typedef struct {
    dj_sync_state *state;
    size_t gone;       /* logs that have expired */
    size_t postponed;  /* requests that kept failing */
    size_t unanswered; /* of those, the ones with no answer at all since a log last came */
    bool annotations_hidden;
} dj_failed_jobs;

/* Imports their logs. If `postponed` has grown, some are missing and the run must be read again. */
dj_status dj_failed_jobs_read(dj_failed_jobs *jobs, const cJSON *run, dj_error *error);

#endif
