#include "kb/edit/votes.h"

#include <inttypes.h>
#include <stdio.h>

#include "store/fixes.h"

typedef struct {
    char text[17];
} voter_name;

static voter_name name_of(uint64_t voter) {
    voter_name name;
    snprintf(name.text, sizeof name.text, "%016" PRIx64, voter);
    return name;
}

void dj_kb_set_voter(dj_kb *kb, dj_str voter) {
    kb->voter = voter.len ? dj_str_hash(voter, 0) : 0;
}

bool dj_find_vote(dj_kb *kb, int64_t fix, uint64_t voter, bool *confirms) {
    return voter && dj_store_find_vote(kb->store, fix, dj_str_of(name_of(voter).text), confirms);
}

/* The majority decides the standing, and the latest vote breaks a tie. */
void dj_cast_vote(dj_kb *kb, dj_fix *fix, uint64_t voter, bool confirms) {
    int64_t *ayes = confirms ? &fix->confirmations : &fix->rejections;
    int64_t *noes = confirms ? &fix->rejections : &fix->confirmations;
    bool earlier = false;
    if (dj_find_vote(kb, fix->id, voter, &earlier)) {
        if (earlier == confirms) {
            return;
        }
        *noes -= *noes > 0;
    }
    if (++*ayes >= *noes) {
        fix->standing = confirms ? DJ_FIX_CONFIRMED : DJ_FIX_FAILED;
    }
    if (voter) {
        dj_store_set_vote(kb->store, fix->id, (dj_vote){dj_str_of(name_of(voter).text), confirms});
    }
}
