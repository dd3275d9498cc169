/* Reads, writes and repairs UTF-8. */
#ifndef DJ_BASE_UTF8_H
#define DJ_BASE_UTF8_H

#include "base/buf.h"

enum { DJ_REPLACEMENT_CHARACTER = 0xFFFD };

/* The length of the well-formed character that starts the text, or 0 if there is none. */
size_t dj_utf8_decode(dj_str text, uint32_t *code_point);
/* A surrogate or a value past U+10FFFF becomes U+FFFD. */
void dj_utf8_encode(dj_buf *out, uint32_t code_point);
/* How many leading bytes are well-formed and hold no NUL. */
size_t dj_utf8_valid_length(dj_str text);
/* Appends the text, with U+FFFD for each NUL and malformed byte. */
void dj_utf8_mend(dj_buf *out, dj_str text);

#endif
