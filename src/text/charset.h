/* Conversion to UTF-8 by iconv, from a named character set or from the one that uchardet finds. */
#ifndef DJ_TEXT_CHARSET_H
#define DJ_TEXT_CHARSET_H

#include <iconv.h>

#include "base/buf.h"

/* Start from {0}. */
typedef struct {
    iconv_t converter;
    bool is_open;
} dj_charset;

dj_status dj_charset_open(dj_charset *charset, const char *name, dj_error *error);
/* Opens the set that uchardet names for the sample. If it names none, conversion keeps only what is valid UTF-8. */
dj_status dj_charset_detect(dj_charset *charset, dj_str sample, dj_error *error);
void dj_charset_close(dj_charset *charset);

/*
 * These append the text as UTF-8, with U+FFFD for what is malformed. They return how many bytes they left at the end,
 * as the start of a character that is cut off.
 */
size_t dj_charset_convert_utf16(dj_charset *charset, dj_str bytes, dj_buf *out);
size_t dj_charset_convert_code_page(dj_charset *charset, dj_str bytes, dj_buf *out);

#endif
