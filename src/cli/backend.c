#include "cli/backend.h"

#include "os/variables.h"
#include "remote/remote.h"

/* A flag outranks the environment, so --db turns $DEJAFAIL_SERVER off. */
static dj_str server_address(const dj_cli *cli) {
    dj_str flag = dj_cli_text(cli, "server");
    return dj_cli_has(cli, "db") ? flag : dj_str_or(flag, dj_os_variable("DEJAFAIL_SERVER"));
}

bool dj_backend_is_remote(const dj_cli *cli) {
    return server_address(cli).len > 0;
}

dj_status dj_backend_open(dj_cli *cli, dj_cli_access access, dj_error *error) {
    dj_str address = server_address(cli);
    if (address.len == 0) {
        return dj_cli_open(cli, access, error);
    }
    if (dj_cli_has(cli, "db")) {
        return DJ_FAIL(error, DJ_INVALID, "give either --db or --server, not both");
    }
    if (dj_cli_has(cli, "rules")) {
        return DJ_FAIL(error, DJ_INVALID,
                       "a server uses its own rules: leave out --rules, or name a database with --db");
    }
    if (dj_cli_has(cli, "pack")) {
        return DJ_FAIL(error, DJ_INVALID,
                       "a server uses its own packs: leave out --pack, or name a database with --db");
    }
    dj_remote_options options = {
        .url = address.ptr,
        .token = dj_os_variable("DEJAFAIL_TOKEN").ptr,
        .time_limit_ms = cli->wait_limit_ms,
    };
    return dj_remote_open(&options, &cli->remote, error);
}

dj_status dj_backend_open_local(dj_cli *cli, dj_cli_access access, dj_error *error) {
    if (dj_backend_is_remote(cli)) {
        return DJ_FAIL(error, DJ_INVALID,
                       "$DEJAFAIL_SERVER is set, but %s works only on a database file. Name the file with --db",
                       cli->command->name);
    }
    return dj_cli_open(cli, access, error);
}

void dj_backend_close(dj_cli *cli) {
    if (cli->remote) {
        dj_remote_close(cli->remote);
    }
    if (cli->kb) {
        dj_kb_close(cli->kb);
    }
    cli->remote = NULL;
    cli->kb = NULL;
}

dj_status dj_backend_add_baselines(dj_cli *cli, dj_error *error) {
    dj_strs paths = dj_cli_texts(cli, "baseline");
    dj_status status = dj_arena_check(&cli->arena, error);
    for (size_t i = 0; i < paths.count && status == DJ_OK; i++) {
        dj_file_reader file;
        dj_input log;
        DJ_TRY(dj_cli_open_input(paths.items[i], &file, &log, error));
        status =
            cli->remote ? dj_remote_add_baseline(cli->remote, &log, error) : dj_kb_add_baseline(cli->kb, &log, error);
        dj_file_reader_close(&file);
    }
    return status;
}

dj_status dj_backend_call(dj_cli *cli, dj_route_id route, const dj_input *log, cJSON **result, dj_error *error) {
    DJ_TRY(dj_arena_check(&cli->arena, error));
    if (cli->remote) {
        return dj_remote_call(cli->remote, &dj_routes[route], &cli->args, log, result, error);
    }
    dj_call call = {.kb = cli->kb, .args = &cli->args, .log = log, .now = cli->now, .arena = &cli->arena};
    return dj_routes[route].handler(&call, result, error);
}

dj_status dj_backend_import_begin(dj_cli *cli, const dj_import_options *options, dj_import **import, dj_error *error) {
    return cli->remote ? dj_remote_import_begin(cli->remote, options, import, error)
                       : dj_kb_import_begin(cli->kb, options, import, error);
}

dj_status dj_backend_import_end(dj_cli *cli, dj_import *import, cJSON **result, dj_error *error) {
    return cli->remote ? dj_remote_import_end(cli->remote, import, &cli->args, result, error)
                       : dj_kb_import_end(import, result, error);
}
