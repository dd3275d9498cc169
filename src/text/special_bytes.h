/* The loops that touch every byte of a log before it is split into lines. Each reads one byte past its blocks. */
#ifndef DJ_TEXT_SPECIAL_BYTES_H
#define DJ_TEXT_SPECIAL_BYTES_H

#include <stddef.h>
#include <stdint.h>

enum { DJ_SCAN_BLOCK = 64 };

typedef struct {
    /*
     * Sets a bit for each byte that the reader of lines must look at: a control character other than a tab, the first
     * byte of a longer UTF-8 character, and a bracket or backslash before a digit, K, m or n.
     */
    void (*mark_stops)(const char *text, size_t blocks, uint64_t *stops);
    /* Counts line feeds, and what may become one: a lone carriage return, or \n. */
    size_t (*count_breaks)(const char *text, size_t blocks);
} dj_scanner;

const dj_scanner *dj_scanner_portable(void);
/* The fastest that this processor runs. All give the same results. */
const dj_scanner *dj_scanner_best(void);

#endif
