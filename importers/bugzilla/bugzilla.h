/* What Bugzilla's REST and XML exports share. A bug's project is its product. */
#ifndef DJ_IMPORTERS_BUGZILLA_BUGZILLA_H
#define DJ_IMPORTERS_BUGZILLA_BUGZILLA_H

#include "importers/source.h"

/* An email address without its domain, which is all that Bugzilla shows to those who are not logged in. */
dj_str dj_bugzilla_user(dj_str login);
/*
 * Emits a bug whose comments still start with its description. Sets the key, the state and the resolution.
 * `original` is 0 unless it is a duplicate.
 */
dj_status dj_bugzilla_emit(dj_source *source, dj_report *bug, int64_t id, dj_str status, int64_t original,
                           dj_error *error);
/* Adds "bug_id" to a comment that lacks it. The API lists comments under their bug's number, and may leave it out. */
dj_status dj_bugzilla_add_bug_id(cJSON *record, int64_t id, dj_error *error);

#endif
