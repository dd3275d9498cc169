/*
 * Reduces a line to what a terminal would show. Removes escape sequences (also those left as text), control characters
 * and overwritten progress. Other text before a carriage return becomes a line of its own.
 */
#ifndef DJ_TEXT_TERMINAL_CODES_H
#define DJ_TEXT_TERMINAL_CODES_H

#include "text/line_list.h"
#include "text/special_bytes.h"

enum { DJ_TERMINAL_BLOCKS = 64 };

/* Text that is being repaired in place. */
typedef struct {
    char *text;
    size_t len;
    size_t read;
    bool is_one_line;           /* a line feed is only another control character */
    bool lost_controls;         /* from the current line */
    size_t lines_with_controls; /* lines that held a control character */
    size_t first_block;         /* of those that were scanned last */
    size_t blocks;
    uint64_t stops[DJ_TERMINAL_BLOCKS];
} dj_terminal;

void dj_terminal_start(dj_terminal *terminal, char *text, size_t len);
/* Adds one line, and then more until the text ends or a line starts with the byte `pause`. */
void dj_terminal_read(dj_terminal *terminal, dj_lines *lines, char pause);
/* Cleans and adds a single line, such as one taken from a string literal. */
void dj_terminal_add(dj_lines *lines, dj_line line);

#endif
