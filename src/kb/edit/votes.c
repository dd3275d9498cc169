#include "kb/edit/votes.h"

#include "store/votes.h"

void dj_kb_set_voter(dj_kb *kb, dj_str voter) {
    kb->voter = voter.len ? dj_str_hash(voter, 0) : 0;
}

/* The majority decides the standing, and the latest vote breaks a tie. */
void dj_cast_vote(dj_kb *kb, dj_fix *fix, uint64_t voter, bool confirms) {
    int64_t *agreeing = confirms ? &fix->confirmations : &fix->rejections;
    int64_t *opposing = confirms ? &fix->rejections : &fix->confirmations;
    bool earlier = false;
    if (dj_store_find_vote(kb->store, fix->id, voter, &earlier)) {
        if (earlier == confirms) {
            return;
        }
        *opposing -= *opposing > 0;
    }
    if (++*agreeing >= *opposing) {
        fix->standing = confirms ? DJ_FIX_CONFIRMED : DJ_FIX_FAILED;
    }
    dj_store_set_vote(kb->store, fix->id, voter, confirms);
}
