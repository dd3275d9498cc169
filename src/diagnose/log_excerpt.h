/* Shortens a log to the lines that its diagnosis rests on. Diagnosing the excerpt gives the same causes and lines. */
#ifndef DJ_DIAGNOSE_LOG_EXCERPT_H
#define DJ_DIAGNOSE_LOG_EXCERPT_H

#include "diagnose/choose.h"

/* Appends the lines to keep (all of a short log), not yet redacted. Returns the number of the last one. */
int64_t dj_excerpt_write(dj_chunk *chunk, const dj_choice *choice, dj_buf *out);

#endif
