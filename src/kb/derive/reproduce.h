/* Whether a few lines can stand in for a whole log. */
#ifndef DJ_KB_DERIVE_REPRODUCE_H
#define DJ_KB_DERIVE_REPRODUCE_H

#include "kb/handle.h"

/* Whether the text's first cause has this fingerprint, and is distinct enough to prove a repeat. */
dj_status dj_reproduces_cause(dj_kb *kb, dj_str text, uint64_t fingerprint, bool *reproduces, dj_error *error);

#endif
