/* What the use cases share. Private to src/kb. */
#ifndef DJ_KB_HANDLE_H
#define DJ_KB_HANDLE_H

#include "diagnose/diagnose.h"
#include "fixes/mine.h"
#include "kb/kb.h"
#include "kb/query/builtin.h"
#include "store/store.h"

struct dj_kb {
    dj_arena arena;
    dj_kb_options options;
    dj_store *store;
    dj_builtin *builtin; /* skip it when options.no_builtin is set */
    dj_baseline *baseline;
    dj_pairs rule_files; /* the user's and the database's, in order of name */
    uint64_t rule_files_hash;
    dj_rules *rules; /* these two open on first use: see dj_kb_rules and dj_kb_miner */
    dj_miner *miner;
    bool stale; /* the derived data was made by other rules */
    bool told_stale;
    uint64_t voter; /* a hash of its name, or 0 */
};

/* Opens the store if it is not yet open. The functions below do so themselves. */
dj_status dj_kb_connect(dj_kb *kb, dj_error *error);
/* A use case runs between a begin and dj_kb_end. If a begin fails, there is nothing to end. */
dj_status dj_kb_begin_read(dj_kb *kb, dj_error *error);
/* Reindexes first if the derived data is stale. */
dj_status dj_kb_begin_write(dj_kb *kb, dj_error *error);
/* As dj_kb_begin_write, leaving stale data as it is. */
dj_status dj_kb_begin_upkeep(dj_kb *kb, dj_error *error);
/* Commits or rolls back, and gives the first failure of `status`, the store and the arena, which it frees. */
dj_status dj_kb_end(dj_kb *kb, dj_status status, dj_arena *scratch, dj_error *error);

/* Takes up the database's rule files, for reading a log outside a transaction. */
dj_status dj_kb_load_stored_rules(dj_kb *kb, dj_error *error);
dj_status dj_kb_rules(dj_kb *kb, dj_rules **rules, dj_error *error);
dj_status dj_kb_miner(dj_kb *kb, dj_miner **miner, dj_error *error);
/* Stores the rule files in use, and stamps the derived data as theirs. */
dj_status dj_kb_stamp(dj_kb *kb, dj_error *error);
/* Takes up the rule files that the database now holds. */
dj_status dj_kb_load_rule_files(dj_kb *kb, dj_error *error);
/* Says, once, that `reindex` is due. */
void dj_kb_notice_if_stale(dj_kb *kb);

/* Adds id, ref, title, project, state and created. */
dj_status dj_kb_add_report_summary(dj_kb *kb, int64_t report, cJSON *object, dj_error *error);

#endif
