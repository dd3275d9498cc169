/* What the indexers share. An indexer runs during the build, and turns files of data/ into C. */
#ifndef DJ_INDEXERS_INDEXER_H
#define DJ_INDEXERS_INDEXER_H

#include "base/arena.h"
#include "base/embedded.h"

/* Appends C source to `out`. Each input is named by its whole path. A failure stops the build with its message. */
typedef dj_status dj_indexer(const dj_embedded *inputs, dj_arena *arena, dj_buf *out, dj_error *error);

/* The main function of `PROGRAM OUTPUT.c INPUT...`. */
int dj_indexer_main(int argc, char **argv, dj_indexer *index);

/* Appends the bytes as a C string literal. */
void dj_indexer_add_literal(dj_buf *out, dj_str bytes);

#endif
