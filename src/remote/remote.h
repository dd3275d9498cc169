/*
 * Calls a team server, which gives the same documents and messages as kb/kb.h would. Logs and typed text are redacted
 * before they leave. A server that is down, or that refuses the token, gives DJ_IO and a message that names it.
 */
#ifndef DJ_REMOTE_REMOTE_H
#define DJ_REMOTE_REMOTE_H

#include "params/routes.h"

typedef struct dj_remote dj_remote;

typedef struct {
    const char *url;   /* such as https://ci.example.com/dejafail */
    const char *token; /* NULL or empty for none */
    int time_limit_ms; /* for each request; 0 for none */
} dj_remote_options;

/* Sends nothing yet. */
dj_status dj_remote_open(const dj_remote_options *options, dj_remote **remote, dj_error *error);
void dj_remote_close(dj_remote *remote);

/* Later matches send this passing log along. */
dj_status dj_remote_add_baseline(dj_remote *remote, const dj_input *passing, dj_error *error);
/* Later matches send these files along, as they are: redacting would break their patterns. */
dj_status dj_remote_set_entry_files(dj_remote *remote, const dj_entry_files *files, dj_error *error);
/* Why the server refused those files, so that matches go without them. Empty if it has not. */
dj_str dj_remote_entries_refusal(const dj_remote *remote);
/* Asks the server to run a route's handler. `log` may be NULL. Imports go through the two functions below. */
dj_status dj_remote_call(dj_remote *remote, const dj_route *route, const dj_args *args, const dj_input *log,
                         cJSON **result, dj_error *error);

/* One import at a time. Feed it with dj_kb_import_path, _input and _log, as a local one. */
dj_status dj_remote_import_begin(dj_remote *remote, const dj_import_options *options, dj_import **import,
                                 dj_error *error);
/* Uploads what was read and frees the import, whatever the status. */
dj_status dj_remote_import_end(dj_remote *remote, dj_import *import, const dj_args *args, cJSON **result,
                               dj_error *error);

#endif
