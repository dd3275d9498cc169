/* Reads the files that the command line names, where - is standard input. */
#ifndef DJ_CLI_INPUT_H
#define DJ_CLI_INPUT_H

#include "cli/cli.h"

/* A whole file of at most `limit` bytes, in cli->arena. */
dj_status dj_cli_read_file(dj_cli *cli, dj_str path, size_t limit, dj_str *content, dj_error *error);
/* Opens a named log for `input`. Close `file` afterwards, if this succeeded. */
dj_status dj_cli_open_input(dj_str path, dj_file_reader *file, dj_input *input, dj_error *error);

#endif
