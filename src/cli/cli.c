#include "cli/cli.h"

#include <fcntl.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

#include "cli/backend.h"
#include "cli/help.h"
#include "cli/parse.h"

static void carry_on(int number) {
    (void)number;
}

/* Makes a write fail with an errno instead of killing us. Unlike SIG_IGN, a handler is not passed on by `run`. */
static void survive(int number) {
    struct sigaction action;
    if (sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_DFL) {
        action = (struct sigaction){.sa_handler = carry_on, .sa_flags = SA_RESTART};
        sigaction(number, &action, NULL);
    }
}

/* Keeps a file that we open from taking the number of a closed standard stream. Using the stream still fails. */
static void reserve_standard_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", (stream == STDIN_FILENO ? O_WRONLY : O_RDONLY) | O_CLOEXEC);
        }
    }
}

static dj_status print_help(dj_cli *cli, dj_error *error) {
    dj_screen screen = dj_cli_screen(cli->output);
    if (cli->command) {
        dj_help_command(&screen, dj_command_groups, cli->command);
    } else {
        dj_help_overview(&screen, dj_command_groups, cli->operands.count ? cli->operands.items[0] : DJ_STR(""));
    }
    return dj_cli_show(cli, &screen, error);
}

static dj_status print_version(dj_cli *cli, dj_error *error) {
    cJSON *version = NULL;
    DJ_TRY(dj_kb_version(&version, error));
    dj_json_add_text(version, "version", DJ_VERSION);
    return dj_cli_print(cli, version, dj_render_version, error);
}

static dj_status dispatch(dj_cli *cli, int argc, char **argv, dj_error *error) {
    dj_request request = DJ_ASKS_HELP;
    DJ_TRY(dj_cli_parse(cli, dj_command_groups, argv + 1, argc > 1 ? (size_t)argc - 1 : 0, &request, error));
    if (argc <= 1) {
        cli->output = STDERR_FILENO;
        cli->exit_status = DJ_EXIT_ERROR;
    }
    if (request == DJ_ASKS_HELP) {
        return print_help(cli, error);
    }
    return request == DJ_ASKS_VERSION ? print_version(cli, error) : cli->command->run(cli, error);
}

int dj_cli_main(int argc, char **argv) {
    dj_cli cli = {.now = time(NULL), .output = STDOUT_FILENO};
    dj_error error = {{0}};
    reserve_standard_streams();
    survive(SIGPIPE);
    survive(SIGXFSZ);
    if (dispatch(&cli, argc, argv, &error) != DJ_OK) {
        dj_cli_notice(&cli, error.message);
        cli.exit_status = DJ_EXIT_ERROR;
    }
    dj_backend_close(&cli);
    dj_arena_free(&cli.arena);
    return cli.exit_status;
}
