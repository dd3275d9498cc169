/* The forms of a cause's text that an entry's matchers see. */
#ifndef DJ_KNOWN_CAUSE_TEXT_H
#define DJ_KNOWN_CAUSE_TEXT_H

#include "base/arena.h"

/* One space for each run of white space and one kind of single quote, so that a matcher fits any locale or width. */
dj_str dj_flatten_literal(dj_arena *arena, dj_str text);
/* The same, and trimmed. */
dj_str dj_flatten_cause(dj_arena *arena, dj_str text);
/* What the tool itself says, flattened. Source code that it quotes, and texts that a test compares, may hold any
 * message. */
dj_str dj_unquoted_cause(dj_arena *arena, dj_str text);

#endif
