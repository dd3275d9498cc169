/* Picks the causes from ranked messages: merges repeats, and tells independent failures from runners-up. */
#ifndef DJ_DIAGNOSE_CHOOSE_H
#define DJ_DIAGNOSE_CHOOSE_H

#include "diagnose/chunk.h"
#include "signature/signature.h"

typedef struct {
    const dj_message *message;
    bool independent;
    dj_signature signature; /* empty unless the pick is listed */
} dj_pick;

typedef struct {
    DJ_LIST(dj_message *) ranked; /* every possible cause, best first */
    DJ_LIST(dj_pick) picks;       /* the independent ones, then the runners-up */
    size_t listed;                /* the rest of the picks are independent causes past the limit */
} dj_choice;

/* The lists are in the chunk's arena. */
dj_choice dj_choose(dj_chunk *chunk);

#endif
