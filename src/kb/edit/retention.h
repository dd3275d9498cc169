/* Which old reports `forget --before` spares: it removes history, and never knowledge that is in use. */
#ifndef DJ_KB_EDIT_RETENTION_H
#define DJ_KB_EDIT_RETENTION_H

#include "base/map.h"
#include "kb/handle.h"

typedef enum { DJ_NOT_SPARED, DJ_SPARED_PATTERN, DJ_SPARED_CORRECTED, DJ_SPARED_FIX } dj_spared;

/* For users, in the order of the enum. */
extern const char *const dj_spared_reasons[];

/* `old` maps each report to erase to DJ_NOT_SPARED. Sets a reason for those that must stay. Check the arena after. */
void dj_spare_knowledge(dj_kb *kb, dj_map *old, dj_arena *arena);

#endif
