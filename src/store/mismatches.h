/* Logs that people said are not some failure or report. */
#ifndef DJ_STORE_MISMATCHES_H
#define DJ_STORE_MISMATCHES_H

#include "model/stored.h"
#include "store/store.h"

/* Keeps it with the report. True if it is new. */
bool dj_store_add_mismatch(dj_store *store, int64_t report, const dj_mismatch *mismatch);
void dj_store_remove_mismatch(dj_store *store, int64_t report, const dj_mismatch *mismatch);
/* Whether this log is already recorded as not being the failure `given_to`. */
bool dj_store_has_mismatch(dj_store *store, const dj_mismatch *mismatch);
/* Those kept with the report, in order of key. */
dj_mismatches dj_store_kept_mismatches(dj_store *store, int64_t report, dj_arena *arena);

/* These two give the key and text of each log that is not to match. */
dj_pairs dj_store_mismatches(dj_store *store, int64_t report, dj_arena *arena);
dj_pairs dj_store_failure_mismatches(dj_store *store, int64_t failure, dj_arena *arena);

#endif
