/* Applies the rules to one line and those around it. */
#ifndef DJ_DIAGNOSE_RULE_MATCHING_H
#define DJ_DIAGNOSE_RULE_MATCHING_H

#include "diagnose/chunk.h"

/*
 * Describes the message that starts at a line by the first rule that fits, if any does. `text` is that line's head, or
 * what a block says there, and `hits` are the prefilter's in it.
 */
bool dj_rules_apply(dj_chunk *chunk, size_t index, dj_str text, const dj_hits *hits, dj_message *message);
/* The same, when the hits are not at hand. */
bool dj_rules_apply_to(dj_chunk *chunk, size_t index, dj_str text, dj_message *message);

/* The last line of the run that is indented deeper than line `first`. */
size_t dj_indented_end(dj_chunk *chunk, size_t first, size_t max_lines);
/* Lets a message found inside another say what the outer one is about. */
void dj_message_adopt(dj_message *outer, const dj_message *inner);

#endif
