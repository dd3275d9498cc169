#include "store/mismatches.h"

#include "store/sql.h"

bool dj_store_add_mismatch(dj_store *store, int64_t report, const dj_mismatch *mismatch) {
    return DJ_RUN(store, "INSERT OR IGNORE INTO mismatches VALUES (?, ?, ?, ?)", DJ_INT(report), DJ_TEXT(mismatch->key),
                  DJ_INT(mismatch->given_to), DJ_TEXT(mismatch->text));
}

void dj_store_remove_mismatch(dj_store *store, int64_t report, const dj_mismatch *mismatch) {
    DJ_RUN(store, "DELETE FROM mismatches WHERE report = ? AND key = ? AND given_to = ?", DJ_INT(report),
           DJ_TEXT(mismatch->key), DJ_INT(mismatch->given_to));
}

bool dj_store_has_mismatch(dj_store *store, const dj_mismatch *mismatch) {
    return DJ_NUMBER(store, "SELECT 1 FROM mismatches WHERE given_to = ? AND given_to > 0 AND key = ?",
                     DJ_INT(mismatch->given_to), DJ_TEXT(mismatch->key));
}

dj_mismatches dj_store_kept_mismatches(dj_store *store, int64_t report, dj_arena *arena) {
    dj_mismatches mismatches = {0};
    dj_query query = DJ_QUERY(
        store, "SELECT key, text, given_to FROM mismatches WHERE report = ? ORDER BY key, given_to", DJ_INT(report));
    while (dj_query_row(&query)) {
        dj_mismatch mismatch = {.key = dj_query_text(&query, arena)};
        mismatch.text = dj_query_text(&query, arena);
        mismatch.given_to = dj_query_int(&query);
        DJ_PUSH(arena, &mismatches, mismatch);
    }
    return mismatches;
}

/* There are few mismatches, so these queries read them all. */
#define MISMATCHES "SELECT key, text FROM mismatches m LEFT JOIN failures f ON f.id = m.given_to WHERE "
#define MISMATCHED_FAILURE "coalesce(f.merged_into, f.id)"

dj_pairs dj_store_mismatches(dj_store *store, int64_t report, dj_arena *arena) {
    return dj_query_pairs(DJ_QUERY(store,
                                   MISMATCHES "iif(given_to, " MISMATCHED_FAILURE
                                              " IN (SELECT failure FROM causes WHERE report = ?1), report = ?1)",
                                   DJ_INT(report)),
                          arena);
}

dj_pairs dj_store_failure_mismatches(dj_store *store, int64_t failure, dj_arena *arena) {
    return dj_query_pairs(DJ_QUERY(store,
                                   MISMATCHES "iif(given_to, " MISMATCHED_FAILURE " = ?1, "
                                              "EXISTS (SELECT 1 FROM causes WHERE failure = ?1 AND report = m.report))",
                                   DJ_INT(failure)),
                          arena);
}
