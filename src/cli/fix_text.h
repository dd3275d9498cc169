/* Reads a fix from a command's operands into its parameters. */
#ifndef DJ_CLI_FIX_TEXT_H
#define DJ_CLI_FIX_TEXT_H

#include "cli/cli.h"

/* Sets "text" to the operands from `first` on, or to standard input if they are just "-". */
dj_status dj_cli_read_text(dj_cli *cli, size_t first, dj_error *error);
/* Also sets "standing", since the command line's default is not the API's. */
dj_status dj_cli_read_fix(dj_cli *cli, size_t first, dj_error *error);
/* The same when the first operand names a log or a failure. */
dj_status dj_cli_read_fix_for_log(dj_cli *cli, dj_error *error);

#endif
