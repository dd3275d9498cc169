/* Applies what people recorded with `dejafail mismatch`. */
#ifndef DJ_KB_QUERY_REFUSAL_H
#define DJ_KB_QUERY_REFUSAL_H

#include "kb/query/source.h"

/* Whether one of the `marked` logs, each a key and a text, is this log, or has this cause (DJ_ABSENT: its first). */
dj_status dj_is_refused(dj_question *question, const dj_pairs *marked, size_t cause, bool *refused, dj_error *error);

#endif
