/* The votes on fixes whose voter is known. A voter is a hash of a name, and 0 is nobody in particular. */
#ifndef DJ_STORE_VOTES_H
#define DJ_STORE_VOTES_H

#include "model/stored.h"
#include "store/store.h"

/* False if the voter is 0, or has not voted on the fix. */
bool dj_store_find_vote(dj_store *store, int64_t fix, uint64_t voter, bool *confirms);
/* Replaces the voter's earlier vote. Stores nothing for voter 0. */
void dj_store_set_vote(dj_store *store, int64_t fix, uint64_t voter, bool confirms);

/* These two take votes as an export holds them, with the voter as text. */
dj_votes dj_store_votes(dj_store *store, int64_t fix, dj_arena *arena);
void dj_store_restore_vote(dj_store *store, int64_t fix, dj_vote vote);

#endif
