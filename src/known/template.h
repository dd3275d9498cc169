/* Placeholders such as {{header}} in the texts of an entry. */
#ifndef DJ_KNOWN_TEMPLATE_H
#define DJ_KNOWN_TEMPLATE_H

#include "model/report.h"

/* Whether every placeholder has a value. */
bool dj_template_is_complete(dj_str text, const dj_pairs *values);
/* A placeholder with no value, or an empty one, becomes its name in capitals. */
dj_str dj_template_fill(dj_arena *arena, dj_str text, const dj_pairs *values);

#endif
