/* Orders the reports that share a failure with a log. Pure. */
#ifndef DJ_MATCH_SAMENESS_H
#define DJ_MATCH_SAMENESS_H

#include "base/arena.h"

typedef struct {
    bool identical;    /* the report is this very log */
    bool equal_detail; /* its message agrees too, and not only the fingerprint */
    bool leads_both;   /* the shared cause is the first of each */
    size_t shared;     /* independent causes that both have */
    size_t total;      /* and that either has */
    double related;    /* the likeness of their words, from 0 to 1 */
} dj_sameness;

#define DJ_LOWEST_SAME_SCORE 0.8

/* Up to 1. */
double dj_sameness_score(const dj_sameness *evidence);
/* As "same missing header: Python.h". */
dj_str dj_sameness_phrase(dj_arena *arena, dj_str noun, dj_str subject);

#endif
