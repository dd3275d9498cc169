/* Whether a few lines can stand in for a whole log. */
#ifndef DJ_KB_DERIVE_REPRODUCE_H
#define DJ_KB_DERIVE_REPRODUCE_H

#include "kb/handle.h"

/*
 * Gives the text in a form whose first cause has this fingerprint, and is distinct enough to prove a repeat. Gives no
 * text if there is none.
 */
dj_status dj_reproduce_cause(dj_kb *kb, dj_str text, uint64_t fingerprint, dj_arena *arena, dj_str *form,
                             dj_error *error);

#endif
