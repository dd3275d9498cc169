/* A copy of text with its escapes decoded and its colour codes removed, and a map from it back to the source. */
#ifndef DJ_TEXT_REDACT_DECODED_VIEW_H
#define DJ_TEXT_REDACT_DECODED_VIEW_H

#include "base/arena.h"

/* Bytes [start, end). */
typedef struct {
    size_t start;
    size_t end;
} dj_range;

/* From `offset` up to the next piece, the view's bytes stand for `source`: one for one, or all for one escape. */
typedef struct {
    size_t offset;
    dj_range source;
} dj_view_piece;

/* Start from {0}. Free `text` with dj_buf_free; the pieces live in the arena. */
typedef struct {
    dj_buf text;
    DJ_LIST(dj_view_piece) pieces;
} dj_view;

/* Appends a range of the source as it is. */
void dj_view_copy(dj_view *view, dj_arena *arena, dj_str source, dj_range range);
/* Drops colour codes and carriage returns before line feeds, and decodes URL, string and HTML escapes. */
void dj_view_decode(dj_view *view, dj_arena *arena, dj_str source);

/* The index of the piece that holds a byte of the view. */
size_t dj_view_piece_at(const dj_view *view, size_t offset);
/* Where a range of the view, which must not be empty, came from. */
dj_range dj_view_source(const dj_view *view, dj_range range);
/* Whether the byte was written as an escape. */
bool dj_view_is_escaped(const dj_view *view, size_t offset);

#endif
