/* The progress line and closing summary of `import` and `sync`. */
#ifndef DJ_CLI_PROGRESS_H
#define DJ_CLI_PROGRESS_H

#include "cli/cli.h"

typedef struct {
    dj_cli *cli;
    uint64_t total;        /* bytes; 0 when unknown */
    double started, drawn; /* seconds */
} dj_progress;

/* Starts the clock, and sets the options' `progress`, `now` and `dry_run`. */
void dj_progress_attach(dj_progress *progress, dj_cli *cli, uint64_t total, dj_import_options *options);
/* Appends, for example, "42% of 2.0 GB, 1,200 reports, 31.5 MB/s, 38 s left". */
void dj_progress_describe(dj_buf *out, uint64_t bytes, uint64_t total, int64_t reports, double seconds);
/* Names the rejected records, prints and deletes the document of dj_kb_import_end, and sets the exit status. */
dj_status dj_cli_print_import(dj_cli *cli, cJSON *summary, dj_error *error);

#endif
