/* The use cases that a server can answer too. The choice between it and the local database is made here alone. */
#ifndef DJ_CLI_BACKEND_H
#define DJ_CLI_BACKEND_H

#include "cli/cli.h"

bool dj_backend_is_remote(const dj_cli *cli);
/* Sets cli->remote if a server is to answer, else cli->kb. */
dj_status dj_backend_open(dj_cli *cli, dj_cli_access access, dj_error *error);
/* For a change that no server takes. Ids from a server mean other things here, so $DEJAFAIL_SERVER calls for --db. */
dj_status dj_backend_open_local(dj_cli *cli, dj_cli_access access, dj_error *error);
void dj_backend_close(dj_cli *cli);

/* Adds each --baseline. */
dj_status dj_backend_add_baselines(dj_cli *cli, dj_error *error);
/* Runs the route's handler with cli->args, here or on the server. `log` may be NULL. */
dj_status dj_backend_call(dj_cli *cli, dj_route_id route, const dj_input *log, cJSON **result, dj_error *error);
dj_status dj_backend_import_begin(dj_cli *cli, const dj_import_options *options, dj_import **import, dj_error *error);
dj_status dj_backend_import_end(dj_cli *cli, dj_import *import, cJSON **result, dj_error *error);

#endif
