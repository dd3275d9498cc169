/* Votes on fixes. */
#ifndef DJ_KB_EDIT_VOTES_H
#define DJ_KB_EDIT_VOTES_H

#include "kb/handle.h"
#include "model/stored.h"

/* `voter` is a hash of a name. With 0, every vote counts anew. Publish the fix afterwards. */
void dj_cast_vote(dj_kb *kb, dj_fix *fix, uint64_t voter, bool confirms);
/* False if that voter has not voted on the fix. */
bool dj_find_vote(dj_kb *kb, int64_t fix, uint64_t voter, bool *confirms);

#endif
