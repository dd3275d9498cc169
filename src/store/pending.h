/* Comments that came apart from their issue wait here, outside the file, until the import has read everything. */
#ifndef DJ_STORE_PENDING_H
#define DJ_STORE_PENDING_H

#include "model/stored.h"
#include "store/store.h"

/* Empties the temporary table, creating it if need be. */
void dj_store_reset_pending(dj_store *store);
void dj_store_add_pending(dj_store *store, dj_issue_name issue, const dj_comment *comment);
/* Removes one issue's comments, and gives them as a report with only a name. False when none is left. */
bool dj_store_take_pending(dj_store *store, dj_arena *arena, dj_report *report);

#endif
