/* The part of a log that a link carries. Whoever opens the link has it matched again, so nothing is stored. */
#ifndef DJ_KB_QUERY_SHARE_H
#define DJ_KB_QUERY_SHARE_H

#include "kb/query/answer.h"

typedef struct {
    dj_str text;
    dj_str key;
    bool exact; /* the text and the key give the whole log's answer */
} dj_link;

/* The link lives in the answer's arena. */
dj_status dj_make_link(dj_answer *answer, const dj_match_options *options, dj_link *link, dj_error *error);

#endif
