#include "base/stream.h"

static dj_status read_memory(dj_reader *self, char *into, size_t capacity, size_t *got, dj_error *error) {
    dj_memory_reader *memory = (dj_memory_reader *)self;
    if (memory->rest.len == 0 && memory->next) {
        return memory->next->read(memory->next, into, capacity, got, error);
    }
    dj_str piece = dj_str_slice(memory->rest, 0, capacity);
    memcpy(into, piece.ptr, piece.len);
    memory->rest = dj_str_from(memory->rest, piece.len);
    *got = piece.len;
    return DJ_OK;
}

dj_memory_reader dj_memory_reader_of(dj_str bytes) {
    return (dj_memory_reader){.reader = {read_memory}, .rest = bytes};
}

static dj_status write_buf(dj_writer *self, dj_str bytes, dj_error *error) {
    dj_buf *buf = ((dj_buf_writer *)self)->buf;
    dj_buf_add(buf, bytes);
    return dj_buf_check(buf, error);
}

dj_buf_writer dj_buf_writer_of(dj_buf *buf) {
    return (dj_buf_writer){.writer = {write_buf}, .buf = buf};
}

static dj_status write_file(dj_writer *self, dj_str bytes, dj_error *error) {
    int cause = dj_os_write_all(((dj_file_writer *)self)->file, bytes);
    return cause ? DJ_FAIL(error, DJ_IO, "%s", strerror(cause)) : DJ_OK;
}

dj_file_writer dj_file_writer_of(dj_fd file) {
    return (dj_file_writer){.writer = {write_file}, .file = file};
}

static dj_status read_file(dj_reader *self, char *into, size_t capacity, size_t *got, dj_error *error) {
    dj_file_reader *file = (dj_file_reader *)self;
    DJ_TRY(dj_os_read(file->descriptor, into, capacity, got, error));
    file->position += *got;
    return DJ_OK;
}

dj_status dj_file_reader_open(dj_file_reader *file, const char *path, dj_error *error) {
    *file = (dj_file_reader){.reader = {read_file}, .descriptor = DJ_STDIN};
    if (strcmp(path, "-") != 0) {
        DJ_TRY(dj_os_open(path, DJ_OPEN_READ, &file->descriptor, error));
    }
    dj_path_info info;
    dj_status status = dj_os_fstat(file->descriptor, &info, error);
    if (status == DJ_OK && info.type == DJ_PATH_FOLDER) {
        status = DJ_FAIL(error, DJ_INVALID, "is a folder, not a file");
    }
    if (status != DJ_OK) {
        dj_file_reader_close(file);
    }
    file->size = info.type == DJ_PATH_FILE ? info.size : 0;
    return status;
}

void dj_file_reader_close(dj_file_reader *file) {
    if (file->descriptor != DJ_STDIN) {
        dj_os_close(&file->descriptor);
    }
    file->descriptor = DJ_NO_FD;
}

dj_status dj_read_into(dj_reader *reader, dj_buf *out, size_t wanted, dj_error *error) {
    char chunk[16 << 10];
    size_t got = 1;
    while (got && out->len < wanted) {
        size_t missing = wanted - out->len;
        DJ_TRY(reader->read(reader, chunk, missing < sizeof chunk ? missing : sizeof chunk, &got, error));
        dj_buf_add(out, (dj_str){chunk, got});
        DJ_TRY(dj_buf_check(out, error));
    }
    return DJ_OK;
}
