/* The general scorer: how much a line that no rule knows sounds like an error. */
#ifndef DJ_DIAGNOSE_FAILURE_WORDS_H
#define DJ_DIAGNOSE_FAILURE_WORDS_H

#include "diagnose/chunk.h"

void dj_words_add_literals(dj_rules *rules);
/* Describes the line as a cause, or as a wrapper if it only counts failures. False if it sounds harmless. */
bool dj_failure_words_score(dj_chunk *chunk, size_t index, const dj_hits *hits, dj_message *message);

#endif
