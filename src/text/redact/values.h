/* Where a value starts and ends: in a setting, on a command line, or in a list of arguments. */
#ifndef DJ_TEXT_REDACT_VALUES_H
#define DJ_TEXT_REDACT_VALUES_H

#include "text/redact/secret_scan.h"

typedef struct {
    dj_range range; /* without its quotes */
    bool quoted;
} dj_value;

static inline bool dj_is_quote(char c) {
    return dj_is_one_of(c, "\"'`");
}

static inline dj_str dj_value_text(const dj_scan *scan, dj_value value) {
    return dj_str_slice(scan->text, value.range.start, value.range.end);
}

/* `quote` is the one that the value opened with, or NUL. `stops` end an unquoted value, as a space does. */
bool dj_value_ends_at(const dj_scan *scan, size_t at, char quote, const char *stops);
dj_value dj_value_read(const dj_scan *scan, size_t start, const char *stops, size_t limit);
/* Hides the value that starts here, unless it is a placeholder. */
void dj_value_hide(dj_scan *scan, size_t start, const char *stops);

/* Steps over the letter in u'text', N'text' and their like. */
size_t dj_skip_string_prefix(const dj_scan *scan, size_t start);
/* Whether a square bracket is open on this line. */
bool dj_is_in_brackets(const dj_scan *scan, size_t offset);
/*
 * Where the argument starts after the one whose text ends here, or DJ_ABSENT where the command ends. It reads a shell's
 * words and a program's list: ['a', 'b'], "a" "b", and with `bare_commas` [a, b].
 */
size_t dj_next_argument(const dj_scan *scan, size_t end, bool bare_commas);

#endif
