/* Issues, their comments, and the changes that closed them. */
#ifndef DJ_SYNC_ISSUES_H
#define DJ_SYNC_ISSUES_H

#include "sync/sync_state.h"

dj_status dj_sync_issues(dj_sync_state *state, dj_error *error);

#endif
