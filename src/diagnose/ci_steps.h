/* What a CI system says about its steps: where each starts and ends, and whether it passed. */
#ifndef DJ_DIAGNOSE_CI_STEPS_H
#define DJ_DIAGNOSE_CI_STEPS_H

#include "diagnose/chunk.h"

/* Marks the lines of the CI system and lists the steps, which are in order, and cover every line. */
void dj_ci_steps_read(dj_chunk *chunk);

#endif
