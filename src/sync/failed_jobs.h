/* The failed and timed-out jobs of one workflow run. */
#ifndef DJ_SYNC_FAILED_JOBS_H
#define DJ_SYNC_FAILED_JOBS_H

#include "sync/sync_state.h"

/* Counts over a whole sync. Start from {.state}. */
typedef struct {
    dj_sync_state *state;
    size_t expired_logs;
    size_t postponed;  /* requests that kept failing */
    size_t unanswered; /* postponed requests that got no HTTP answer, since the last log was fetched */
    bool annotations_forbidden;
} dj_failed_jobs;

/* Imports the logs of the run's failed jobs. If `postponed` has grown, some are missing and the run must be read again.
 */
dj_status dj_failed_jobs_read(dj_failed_jobs *jobs, const cJSON *run, dj_error *error);

#endif
