/* The part of a log that a link carries. Whoever opens the link has it matched again, so nothing is stored. */
#ifndef DJ_KB_QUERY_SHARE_H
#define DJ_KB_QUERY_SHARE_H

#include "kb/query/matching.h"

/* Adds `share` to the finished answer: a few redacted lines that were checked to give that answer too. */
dj_status dj_share_add(dj_matching *match, const dj_match_options *options, cJSON *document, dj_error *error);

/*
 * A link names a stored log by its id, since the hash of a short log would let a reader guess its secrets. If `key` is
 * such an id, and that log has all the causes of this one, this one takes its identity.
 */
dj_status dj_share_adopt_key(dj_matching *match, dj_str key, dj_error *error);

#endif
