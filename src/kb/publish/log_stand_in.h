/* A pack never holds a log. To carry a person's fix for one, it holds the cause's message alone. */
#ifndef DJ_KB_PUBLISH_LOG_STAND_IN_H
#define DJ_KB_PUBLISH_LOG_STAND_IN_H

#include "kb/handle.h"
#include "model/stored.h"

/*
 * A report of the message, less local folders and branch names. Its body is empty unless the pack's rules find the same
 * cause in it as in the log.
 */
dj_status dj_log_stand_in(dj_kb *from, int64_t log, const dj_stored_cause *cause, dj_kb *pack, dj_arena *arena,
                          dj_report *stand_in, dj_error *error);

#endif
