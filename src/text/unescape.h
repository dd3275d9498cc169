/* Recovers a log that a program printed as a string literal: Python bytes, a Rust debug string or JSON. */
#ifndef DJ_TEXT_UNESCAPE_H
#define DJ_TEXT_UNESCAPE_H

#include "text/line_list.h"

/* A quick test that dj_unescape_add might change the line. */
static inline bool dj_unescape_applies(const dj_line *line) {
    return line->flags & DJ_LINE_BACKSLASH && dj_str_has(dj_line_str(line), "\\n");
}

/* Adds the lines inside its literals and the text around them; or the line itself, if it holds no log. */
void dj_unescape_add(dj_lines *lines, dj_line line);

#endif
