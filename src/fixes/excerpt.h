/* Cuts the part that says what to do out of a comment. */
#ifndef DJ_FIXES_EXCERPT_H
#define DJ_FIXES_EXCERPT_H

#include "fixes/statements.h"

/* Statements [first, last] of a comment. */
typedef struct {
    size_t first;
    size_t last;
} dj_passage;

/* The passage, with the reason before it and the steps and code after it. Code is cut only between lines. */
dj_str dj_excerpt(dj_arena *arena, const dj_parsed_text *parsed, dj_passage passage);

#endif
