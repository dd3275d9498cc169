/*
 * Reads tool versions and the operating system from a log or an issue template. They affect the order of fixes, and
 * never a fingerprint.
 */
#ifndef DJ_DIAGNOSE_ENVIRONMENT_H
#define DJ_DIAGNOSE_ENVIRONMENT_H

#include "model/report.h"

/* Appends pairs such as ("CUDA", "10.1") and ("OS", "Windows"), one for each name that is not yet in the list. */
void dj_environment_read(dj_arena *arena, dj_str text, dj_pairs *environment);

/*
 * How well two environments agree on the names that both have, from -1 (all differ) to 1 (all agree). Appends a phrase
 * for each difference: "that report used CUDA 10.1, you have 12.4".
 */
double dj_environment_compare(dj_arena *arena, const dj_pairs *yours, const dj_pairs *theirs, dj_strs *differences);

#endif
