/*
 * Logs, and reports in plain text or Markdown. A GitHub Actions log zip holds each line twice, in `0_build.txt` for the
 * job and in `build/3_Compile.txt` for the step, and only one is wanted.
 */
#ifndef DJ_IMPORTERS_LOGS_H
#define DJ_IMPORTERS_LOGS_H

#include "base/map.h"
#include "importers/source.h"

typedef struct {
    dj_source source;
    dj_str text;
} dj_held_step;

/* The logs of one folder or archive. Start from {0}. */
typedef struct {
    dj_map jobs; /* for each job log seen so far, the folder that would hold its steps */
    DJ_LIST(dj_held_step) held;
    dj_arena arena;
} dj_logs;

/* Reads a log. A step's log is skipped if its job's log was read, and held back if that may still come. */
dj_status dj_logs_read(dj_logs *logs, dj_source *source, dj_str head, dj_reader *text, dj_error *error);
/* If `status` is DJ_OK, reads the steps whose job never came. Then frees everything. */
dj_status dj_logs_finish(dj_logs *logs, dj_status status, dj_error *error);

#endif
