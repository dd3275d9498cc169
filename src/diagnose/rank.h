/* Scores each message by its place in the log. docs/ranking.md outlines it, and rank.c has the points. */
#ifndef DJ_DIAGNOSE_RANK_H
#define DJ_DIAGNOSE_RANK_H

#include "diagnose/chunk.h"

enum { DJ_SCORE_MIN = 30 }; /* the lowest score that a cause may have */

/* Sets each message's score, evidence, section and target, and the chunk's shows_failure and shows_success. */
void dj_rank(dj_chunk *chunk);
/* Whether anything speaks against the message having broken the build. */
bool dj_is_discounted(const dj_message *message);
/* Appends a phrase for each piece of evidence. */
void dj_rank_explain(const dj_message *message, dj_arena *arena, dj_strs *phrases);
/* Why a message that is not listed as a cause was passed over. */
dj_str dj_rank_rejection_reason(const dj_message *message, dj_arena *arena);

#endif
