/* Runs the examples and near misses of a repository's entries, for `rules test`. */
#ifndef DJ_KB_QUERY_ENTRY_EXAMPLES_H
#define DJ_KB_QUERY_ENTRY_EXAMPLES_H

#include "kb/handle.h"

/* Adds `entries` and `entry_examples` to the document, and appends to its `errors`. A broken file is an error too. */
dj_status dj_test_repository_entries(dj_kb *kb, dj_rules *rules, cJSON *document, dj_error *error);

#endif
