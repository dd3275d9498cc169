/* Splits UTF-8 text into the lines that a tool printed, undoing colour codes, wrapping, escaping and pasting. */
#ifndef DJ_TEXT_LINES_H
#define DJ_TEXT_LINES_H

#include "text/line_list.h"

/* Replaces the list's content. The text is repaired in place, and the lines point into it, in order. */
void dj_lines_read(dj_lines *lines, char *text, size_t len);

/*
 * Appends what must precede a line so that dj_lines_read gives it this number, when the line before it had the number
 * `previous`: nothing, or a mark for a gap or a shared number.
 */
void dj_lines_write_mark(dj_buf *out, int64_t previous, int64_t number);
/* Ends the text with a mark that keeps dj_lines_read from treating it as pasted text. */
void dj_lines_write_unpasted(dj_buf *out);

/* Walks text that holds such marks, and repairs nothing. Start from {.rest = TEXT}. */
typedef struct {
    dj_str rest;
    int64_t number;     /* of the line last given */
    int64_t lines_read; /* marks included */
} dj_marked_text;

/* Gives the next line, without its mark. */
bool dj_marked_text_next(dj_marked_text *text, dj_str *line);

#endif
