/* Chooses which of the matches that the sources found are listed, within the limit. */
#ifndef DJ_KB_QUERY_LISTING_H
#define DJ_KB_QUERY_LISTING_H

#include "kb/query/source.h"

/* `found` is in the order of the sources. Each listed match is described; if that fails, `*failed` is its source. */
dj_status dj_list_matches(dj_question *question, const dj_matches *found, dj_matches *listed, dj_source **failed,
                          dj_error *error);

#endif
