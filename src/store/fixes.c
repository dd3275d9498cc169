#include "store/fixes.h"

#include "store/sql.h"

int64_t dj_store_find_fix(dj_store *store, int64_t report, dj_str part) {
    return DJ_NUMBER(store, "SELECT id FROM fixes WHERE report = ? AND part = ?", DJ_INT(report), DJ_TEXT(part));
}

int64_t dj_store_add_fix(dj_store *store, int64_t id, int64_t report, dj_str part) {
    return DJ_INSERT(store, "INSERT INTO fixes (id, report, part) VALUES (nullif(?, 0), ?, ?)", DJ_INT(id),
                     DJ_INT(report), DJ_TEXT(part));
}

bool dj_store_has_fix_id(dj_store *store, int64_t id) {
    return DJ_NUMBER(store, "SELECT 1 FROM fixes WHERE id = ?", DJ_INT(id));
}

static dj_fixes collect(dj_query query, dj_arena *arena) {
    dj_fixes fixes = {0};
    while (dj_query_row(&query)) {
        dj_fix fix = {.id = dj_query_int(&query)};
        fix.report = dj_query_int(&query);
        fix.part = dj_query_text(&query, arena);
        fix.confirmations = dj_query_int(&query);
        fix.rejections = dj_query_int(&query);
        fix.removed = dj_query_int(&query);
        fix.edited = dj_query_int(&query);
        fix.given_to = dj_query_int(&query);
        fix.failure = dj_query_int(&query);
        fix.score = dj_query_real(&query);
        fix.cause = dj_query_int(&query);
        fix.text = dj_query_text(&query, arena);
        fix.standing = dj_query_enum(&query, DJ_FIX_FAILED);
        fix.author = dj_query_text(&query, arena);
        fix.url = dj_query_text(&query, arena);
        fix.created = dj_query_int(&query);
        DJ_PUSH(arena, &fixes, fix);
    }
    return fixes;
}

/* The failure that has a fix: the one that it was given to, or else that of its cause. */
#define FAILURE_OF(given_to, report, cause)                                                                            \
    "coalesce((SELECT coalesce(merged_into, id) FROM failures WHERE id = " given_to "), "                              \
    "(SELECT failure FROM causes WHERE report = " report " AND position = " cause "), 0)"
#define SOURCE_FIX_FAILURE FAILURE_OF("f.given_to", "f.report", "f.cause")
#define SHARED_COLUMNS "SELECT f.id, f.report, f.part, f.confirmations, f.rejections, f.removed, f.edited, f.given_to, "
#define SOURCE_FIXES SHARED_COLUMNS SOURCE_FIX_FAILURE ", 0, cause, text, standing, author, url, created FROM fixes f "
#define SHOWN_FIXES                                                                                                    \
    SHARED_COLUMNS "o.failure, o.score, o.cause, o.text, o.standing, o.author, o.url, o.created "                      \
                   "FROM shown_fixes o JOIN fixes f ON f.id = o.fix "

dj_fixes dj_store_source_fixes(dj_store *store, int64_t report, dj_arena *arena) {
    return collect(DJ_QUERY(store, SOURCE_FIXES "WHERE report = ? ORDER BY id", DJ_INT(report)), arena);
}

dj_fixes dj_store_removed_fixes(dj_store *store, int64_t failure, dj_arena *arena) {
    return collect(DJ_QUERY(store, SOURCE_FIXES "WHERE removed AND ? = " SOURCE_FIX_FAILURE, DJ_INT(failure)), arena);
}

bool dj_store_load_fix(dj_store *store, int64_t id, dj_arena *arena, dj_fix *fix) {
    dj_fixes found = collect(DJ_QUERY(store, SHOWN_FIXES "WHERE o.fix = ?", DJ_INT(id)), arena);
    found = found.count ? found : collect(DJ_QUERY(store, SOURCE_FIXES "WHERE id = ?", DJ_INT(id)), arena);
    *fix = found.count ? found.items[0] : (dj_fix){0};
    return fix->text.len > 0;
}

bool dj_store_has_fixes(dj_store *store, int64_t failure) {
    return DJ_NUMBER(store, "SELECT 1 FROM shown_fixes WHERE failure = ? AND failure > 0", DJ_INT(failure));
}

dj_fixes dj_store_report_fixes(dj_store *store, int64_t report, dj_arena *arena) {
    return collect(DJ_QUERY(store, SHOWN_FIXES "WHERE o.report = ? ORDER BY o.fix", DJ_INT(report)), arena);
}

dj_fixes dj_store_failure_fixes(dj_store *store, int64_t failure, bool failed, size_t limit, dj_arena *arena) {
    return collect(DJ_QUERY(store,
                            SHOWN_FIXES "WHERE o.failure = ? AND o.failure > 0 AND o.standing BETWEEN ? AND ? "
                                        "ORDER BY o.standing, o.score DESC LIMIT ?",
                            DJ_INT(failure), DJ_INT(failed ? DJ_FIX_FAILED : DJ_FIX_CONFIRMED),
                            DJ_INT(failed ? DJ_FIX_FAILED : DJ_FIX_SUGGESTED), DJ_INT(limit)),
                   arena);
}

/* Only what a person entered scores over 1, and the index tells that without reading the row. */
dj_fixes dj_store_given_fixes(dj_store *store, int64_t failure, size_t limit, dj_arena *arena) {
    return collect(DJ_QUERY(store,
                            SHOWN_FIXES "WHERE o.failure = ? AND o.failure > 0 AND o.score > 1 AND "
                                        "(f.given_to OR f.part GLOB '" DJ_PERSON_PART
                                        "*') ORDER BY +o.fix DESC LIMIT ?",
                            DJ_INT(failure), DJ_INT(limit)),
                   arena);
}

void dj_store_update_fix(dj_store *store, const dj_fix *fix) {
    DJ_RUN(store,
           "UPDATE fixes SET cause = ?, text = ?, standing = ?, author = ?, url = ?, created = ?, confirmations = ?, "
           "rejections = ?, removed = ?, edited = ?, given_to = ? WHERE id = ?",
           DJ_INT(fix->cause), DJ_TEXT(fix->text), DJ_INT(fix->standing), DJ_TEXT(fix->author), DJ_TEXT(fix->url),
           DJ_INT(fix->created), DJ_INT(fix->confirmations), DJ_INT(fix->rejections), DJ_INT(fix->removed),
           DJ_INT(fix->edited), DJ_INT(fix->given_to), DJ_INT(fix->id));
}

void dj_store_move_fix(dj_store *store, const dj_fix *fix) {
    DJ_RUN(store, "UPDATE fixes SET report = ?, part = ? WHERE id = ?", DJ_INT(fix->report), DJ_TEXT(fix->part),
           DJ_INT(fix->id));
}

void dj_store_erase_fix(dj_store *store, int64_t id) {
    DJ_RUN(store, "DELETE FROM fixes WHERE id = ?", DJ_INT(id));
}

void dj_store_reassign_shown_fixes(dj_store *store, int64_t former_failure) {
    DJ_RUN(store,
           "UPDATE shown_fixes SET failure = " FAILURE_OF("(SELECT given_to FROM fixes WHERE id = shown_fixes.fix)",
                                                          "shown_fixes.report",
                                                          "shown_fixes.cause") " WHERE failure = ? AND failure > 0",
           DJ_INT(former_failure));
}

/* Not OR REPLACE: SQLite would open a savepoint for it, and at each one FTS5 writes out all that it has gathered. */
void dj_store_add_shown_fix(dj_store *store, const dj_fix *fix) {
    DJ_RUN(store,
           "INSERT INTO shown_fixes VALUES (?1, ?2, ?3, " FAILURE_OF("?10", "?2", "?3") ", ?4, ?5, ?6, ?7, ?8, ?9)",
           DJ_INT(fix->id), DJ_INT(fix->report), DJ_INT(fix->cause), DJ_INT(fix->standing), DJ_REAL(fix->score),
           DJ_TEXT(fix->author), DJ_TEXT(fix->url), DJ_INT(fix->created), DJ_TEXT(fix->text), DJ_INT(fix->given_to));
}

void dj_store_remove_shown_fix(dj_store *store, int64_t fix) {
    DJ_RUN(store, "DELETE FROM shown_fixes WHERE fix = ?", DJ_INT(fix));
}
