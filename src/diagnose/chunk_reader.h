/* Reads a stream of any length a bounded stretch at a time. */
#ifndef DJ_DIAGNOSE_CHUNK_READER_H
#define DJ_DIAGNOSE_CHUNK_READER_H

#include "base/stream.h"

/* Start from {.input = READER}, and free the text afterwards. */
typedef struct {
    dj_reader *input;
    dj_buf text;
    size_t len; /* of the stretch, which starts the text; the rest was read ahead */
    bool is_last;
    bool ends_in_line; /* an enormous line goes on in the next stretch */
    bool input_ended;
} dj_chunk_reader;

/*
 * Moves on to the next stretch, which starts with `kept` in place of all before. Where stretches end depends on the
 * text alone, not on how the reader delivers it.
 */
dj_status dj_chunk_reader_next(dj_chunk_reader *reader, dj_str kept, dj_error *error);

#endif
