/* A build that keeps going may fail on several targets, and say why for only some. */
#ifndef DJ_DIAGNOSE_FAILED_TARGETS_H
#define DJ_DIAGNOSE_FAILED_TARGETS_H

#include "diagnose/choose.h"

/* A heuristic count of the failed targets that have no error of their own in the log. */
size_t dj_count_unexplained_targets(dj_chunk *chunk, const dj_choice *choice);

#endif
