/* Heuristics that tell what sort of line this is, whatever tool printed it. `text` is a line's head. */
#ifndef DJ_DIAGNOSE_LINE_TYPES_H
#define DJ_DIAGNOSE_LINE_TYPES_H

#include "diagnose/chunk.h"

/* A compiler's remark on the message before. */
bool dj_is_note(dj_str text);
/* Source code that a message quotes, or the caret under it. */
bool dj_is_source(dj_chunk *chunk, size_t index);
/* A command as a shell or build tool echoes it. */
bool dj_is_echo(dj_str text);
/* A test that passed or was skipped, whatever its name says. */
bool dj_is_passing_test(dj_str text);
/* The same, only where the start leaves no doubt. */
bool dj_starts_as_passing_test(dj_str text);
/* What a healthy build says as it goes. */
bool dj_is_progress(dj_str text);
bool dj_is_warning(dj_str text);
/* INFO, DEBUG and the like. */
bool dj_has_low_log_level(dj_str text);
/* Says that the tool will try again, or carry on. */
bool dj_is_retry(dj_str text);

/* Whether it starts with FILE:LINE or FILE(LINE. */
bool dj_read_position(dj_str text, dj_str *file, int64_t *line);

#endif
