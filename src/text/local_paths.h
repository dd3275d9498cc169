/* Takes a machine's own folders out of a message that is to be published. */
#ifndef DJ_TEXT_LOCAL_PATHS_H
#define DJ_TEXT_LOCAL_PATHS_H

#include "base/arena.h"

/* A path that leaves the project becomes its last name, so /work/app/a.c is a.c. */
dj_str dj_without_local_folders(dj_arena *arena, dj_str text);

#endif
