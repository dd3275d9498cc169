/* Turns messages into what callers see: redacted text, signatures, evidence and context. */
#ifndef DJ_DIAGNOSE_DESCRIBE_H
#define DJ_DIAGNOSE_DESCRIBE_H

#include "diagnose/choose.h"

/* Fills the whole diagnosis except its excerpt. */
void dj_describe(dj_chunk *chunk, const dj_choice *choice, dj_diagnosis *diagnosis);

#endif
