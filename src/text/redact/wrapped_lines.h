/* Guesses which lines a console or a mailer broke in mid-word. */
#ifndef DJ_TEXT_REDACT_WRAPPED_LINES_H
#define DJ_TEXT_REDACT_WRAPPED_LINES_H

#include "text/redact/decoded_view.h"

/* Start from {0}. */
typedef struct {
    dj_view view;          /* one piece for each line */
    DJ_LIST(bool) is_sure; /* for each piece: whether another line has the same width */
} dj_joined_lines;

/* Appends each run of such lines as one line, without the CI prefixes of its later parts. Other lines are left out. */
void dj_join_wraps(dj_joined_lines *joined, dj_arena *arena, dj_str source);
/* Heuristic: whether `rest`, the part of a secret after a line break, could instead be the first word of a new line. */
bool dj_may_start_line(const dj_joined_lines *joined, dj_range rest);

#endif
