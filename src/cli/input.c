#include "cli/input.h"

dj_status dj_cli_open_input(dj_str path, dj_file_reader *file, dj_input *input, dj_error *error) {
    *input = (dj_input){.name = path, .bytes = &file->reader};
    dj_status status = dj_file_reader_open(file, path.ptr, error);
    if (status != DJ_OK) {
        dj_error_prefix(error, "%s", path.ptr);
    }
    return status;
}

dj_status dj_cli_read_file(dj_cli *cli, dj_str path, size_t limit, dj_str *content, dj_error *error) {
    dj_file_reader file;
    dj_input input;
    dj_buf bytes = {.limit = limit};
    DJ_TRY(dj_cli_open_input(path, &file, &input, error));
    dj_status status = dj_read_into(input.bytes, &bytes, SIZE_MAX, error);
    dj_file_reader_close(&file);
    if (status != DJ_OK) {
        dj_buf_free(&bytes);
        dj_error_prefix(error, "%s", path.ptr);
        return status;
    }
    *content = dj_arena_take(&cli->arena, &bytes);
    return dj_arena_check(&cli->arena, error);
}
