#include "store/votes.h"

#include <inttypes.h>
#include <stdio.h>

#include "store/sql.h"

typedef struct {
    char text[17];
} voter_hex;

static voter_hex hex_of(uint64_t voter) {
    voter_hex hex;
    snprintf(hex.text, sizeof hex.text, "%016" PRIx64, voter);
    return hex;
}

dj_votes dj_store_votes(dj_store *store, int64_t fix, dj_arena *arena) {
    dj_votes votes = {0};
    dj_query query = DJ_QUERY(store, "SELECT voter, confirms FROM votes WHERE fix = ? ORDER BY voter", DJ_INT(fix));
    while (dj_query_row(&query)) {
        dj_vote vote = {.voter = dj_query_text(&query, arena)};
        vote.confirms = dj_query_int(&query);
        DJ_PUSH(arena, &votes, vote);
    }
    return votes;
}

bool dj_store_find_vote(dj_store *store, int64_t fix, uint64_t voter, bool *confirms) {
    int64_t sign = !voter ? 0
                          : DJ_NUMBER(store, "SELECT iif(confirms, 1, -1) FROM votes WHERE fix = ? AND voter = ?",
                                      DJ_INT(fix), DJ_TEXT(dj_str_of(hex_of(voter).text)));
    *confirms = sign > 0;
    return sign != 0;
}

void dj_store_restore_vote(dj_store *store, int64_t fix, dj_vote vote) {
    DJ_RUN(store, "INSERT OR REPLACE INTO votes VALUES (?, ?, ?)", DJ_INT(fix), DJ_TEXT(vote.voter),
           DJ_INT(vote.confirms));
}

void dj_store_set_vote(dj_store *store, int64_t fix, uint64_t voter, bool confirms) {
    if (voter) {
        dj_store_restore_vote(store, fix, (dj_vote){dj_str_of(hex_of(voter).text), confirms});
    }
}
