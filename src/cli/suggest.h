/* Finds the word that a mistyped one was meant to be. */
#ifndef DJ_CLI_SUGGEST_H
#define DJ_CLI_SUGGEST_H

#include "base/str.h"

/* Start from {.typed = WORD}, and call dj_suggest with each candidate. `best` stays empty if none is near. */
typedef struct {
    dj_str typed;
    dj_str best;
    size_t distance;
} dj_suggestion;

void dj_suggest(dj_suggestion *suggestion, dj_str candidate);

#endif
