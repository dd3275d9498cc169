/* Reads a stream of any length in chunks of bounded size. */
#ifndef DJ_DIAGNOSE_CHUNK_READER_H
#define DJ_DIAGNOSE_CHUNK_READER_H

#include "base/stream.h"

/* Start from {.input = READER}, and free the text afterwards. */
typedef struct {
    dj_reader *input;
    dj_buf text;
    size_t len; /* of the chunk, which starts the text; the rest was read ahead */
    bool is_last;
    bool ends_in_line; /* a very long line continues in the next chunk */
    bool input_ended;
} dj_chunk_reader;

/*
 * Reads the next chunk, and puts `kept` (the excerpt of the earlier ones) in front of it. Where a chunk ends depends on
 * the text alone, not on how the reader delivers it.
 */
dj_status dj_chunk_reader_next(dj_chunk_reader *reader, dj_str kept, dj_error *error);

#endif
