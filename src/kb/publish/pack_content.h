/* Chooses what of a database may be published, and copies it into an empty one. */
#ifndef DJ_KB_PUBLISH_PACK_CONTENT_H
#define DJ_KB_PUBLISH_PACK_CONTENT_H

#include "kb/handle.h"

/*
 * Call it inside a read of `from` and a write of `pack`. An empty project means all. Appends to `left_out` the id of
 * each person's fix that cannot be published without its log.
 */
dj_status dj_copy_publishable(dj_kb *from, dj_str project, dj_kb *pack, cJSON *left_out, dj_error *error);

#endif
