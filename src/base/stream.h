/* Sources and destinations of bytes. An implementation embeds one of these structs as its first member. */
#ifndef DJ_BASE_STREAM_H
#define DJ_BASE_STREAM_H

#include "base/buf.h"
#include "os/files.h"

typedef struct dj_reader {
    /* Gives between 1 and `capacity` bytes, or 0 at the end. */
    dj_status (*read)(struct dj_reader *self, char *into, size_t capacity, size_t *got, dj_error *error);
} dj_reader;

typedef struct dj_writer {
    dj_status (*write)(struct dj_writer *self, dj_str bytes, dj_error *error);
} dj_writer;

typedef struct {
    dj_reader reader;
    dj_str rest;
    dj_reader *next; /* if set, it is read after `rest`: this puts back bytes that were read to detect a format */
} dj_memory_reader;

typedef struct {
    dj_reader reader;
    dj_fd descriptor;
    uint64_t size; /* 0 when unknown, as for a pipe */
    uint64_t position;
} dj_file_reader;

typedef struct {
    dj_writer writer;
    dj_buf *buf;
} dj_buf_writer;

typedef struct {
    dj_writer writer;
    dj_fd file;
} dj_file_writer;

dj_memory_reader dj_memory_reader_of(dj_str bytes);
dj_buf_writer dj_buf_writer_of(dj_buf *buf);
/* Borrows the open file. A failure's message gives the cause alone. */
dj_file_writer dj_file_writer_of(dj_fd file);
/* "-" is standard input. The message gives the cause alone, and the caller names the file. */
dj_status dj_file_reader_open(dj_file_reader *file, const char *path, dj_error *error);
void dj_file_reader_close(dj_file_reader *file);

/* Appends until `out` holds `wanted` bytes or the input ends. SIZE_MAX reads it all. */
dj_status dj_read_into(dj_reader *reader, dj_buf *out, size_t wanted, dj_error *error);

#endif
