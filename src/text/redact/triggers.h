/* Finds what to hide. Each kind of secret has a trigger, such as "ghp_" or "password", and a reader to call there. */
#ifndef DJ_TEXT_REDACT_TRIGGERS_H
#define DJ_TEXT_REDACT_TRIGGERS_H

#include "text/redact/secret_scan.h"

/* In order of their starts. They may overlap. */
dj_hidden_list dj_find_secrets(const dj_view *view, dj_arena *arena);

#endif
