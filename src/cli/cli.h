/* What a command is given, and what it may call. */
#ifndef DJ_CLI_CLI_H
#define DJ_CLI_CLI_H

#include "cli/command.h"
#include "params/routes.h"
#include "render/render.h"

enum { DJ_EXIT_NOTHING = 1, DJ_EXIT_ERROR = 2, DJ_EXIT_REJECTED = 3 };

struct dj_cli {
    const dj_command *command;
    dj_arena arena;   /* freed when the command ends */
    dj_strs operands; /* each followed by a NUL */
    dj_args args;     /* the flags, and what dj_cli_set added */
    dj_time now;
    int exit_status;
    dj_kb *kb;                /* set by dj_cli_open, and closed when the command ends */
    struct dj_remote *remote; /* set by dj_backend_open when a server answers instead */
    int wait_limit_ms;        /* for the database or server that is opened next; 0 for no limit */
    int output;               /* the descriptor that results go to */
    bool output_closed;       /* its reader has gone, as `head` does */
    size_t results_printed;
    bool progress_shown; /* an unfinished line stands on standard error */
};

/* Runs the program, and gives its exit status. */
int dj_cli_main(int argc, char **argv);

/* ---- Flags (flags.c), by name without the dashes. Of a repeated flag the last counts. ---- */

bool dj_cli_has(const dj_cli *cli, const char *flag);
/* Followed by a NUL; empty when the flag was not given. */
dj_str dj_cli_text(const dj_cli *cli, const char *flag);
dj_strs dj_cli_texts(dj_cli *cli, const char *flag);
/* These give 0 when the flag was not given. */
size_t dj_cli_number(const dj_cli *cli, const char *flag);
dj_time dj_cli_time(const dj_cli *cli, const char *flag);
/* Gives a parameter a value, such as an operand that a route takes as "id". */
void dj_cli_set(dj_cli *cli, const char *name, dj_str text);
/* Applies --when, --project, --url and --meta over what `where` holds. */
dj_status dj_cli_occurrence(dj_cli *cli, dj_occurrence *where, dj_error *error);
/* The operands from `first` on, with spaces between them. */
dj_status dj_cli_words(dj_cli *cli, size_t first, dj_str *words, dj_error *error);

/* ---- The local knowledge base (session.c) ---- */

typedef enum {
    DJ_CLI_NO_DATABASE,   /* the rules alone */
    DJ_CLI_READ,          /* a missing default database is empty, and a missing named one an error */
    DJ_CLI_READ_OR_EMPTY, /* any missing database is empty */
    DJ_CLI_COPY,          /* for reading, and it must exist */
    DJ_CLI_CHANGE,        /* it must exist */
    DJ_CLI_REPAIR,        /* as DJ_CLI_CHANGE, or for reading if it cannot be written */
    DJ_CLI_CREATE,
} dj_cli_access;

/* An environment variable, followed by a NUL; empty when it is not set. */
dj_str dj_cli_variable(const char *name);
/* From --db, the environment, --rules and --no-builtin. The text lives in cli->arena. */
dj_status dj_cli_kb_options(dj_cli *cli, dj_cli_access access, dj_kb_options *options, dj_error *error);
/* Sets cli->kb. */
dj_status dj_cli_open(dj_cli *cli, dj_cli_access access, dj_error *error);
/* A whole file of at most `limit` bytes, in cli->arena. */
dj_status dj_cli_read_file(dj_cli *cli, dj_str path, size_t limit, dj_str *content, dj_error *error);
/* Opens a named log for `input`. Close `file` afterwards, if this succeeded. */
dj_status dj_cli_open_input(dj_str path, dj_file_reader *file, dj_input *input, dj_error *error);

/* ---- Output (output.c) ---- */

/* An empty screen with the width and colours that suit the descriptor. */
dj_screen dj_cli_screen(int descriptor);
/* text, json, markdown or github. */
dj_str dj_cli_format(const dj_cli *cli);
/* Writes a screen to the output, and frees it. */
dj_status dj_cli_show(dj_cli *cli, dj_screen *screen, dj_error *error);
/* Writes a result as --json or --format asks, else through `as_text`. Deletes the document. */
dj_status dj_cli_print(dj_cli *cli, cJSON *document, dj_renderer *as_text, dj_error *error);
/* Writes trusted bytes to the output. A closed pipe is no error: it sets `output_closed`. */
dj_status dj_cli_write(dj_cli *cli, dj_str bytes, dj_error *error);
/* Writes "dejafail: MESSAGE" to standard error, made safe for a terminal. */
void dj_cli_say(dj_cli *cli, const char *format, ...) DJ_PRINTF(2, 3);
/* The same as a callback, whose context is the dj_cli. */
void dj_cli_notice(void *cli, const char *message);
/* Gives 0, or the errno of the write that failed. */
int dj_write_all(int descriptor, dj_str bytes);

#endif
