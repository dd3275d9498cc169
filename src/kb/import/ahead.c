#include "kb/import/ahead.h"

void dj_ahead_follow(dj_ahead *ahead, const dj_kb *kb) {
    if (ahead->rule_files_hash != kb->rule_files_hash) {
        dj_ahead_free(ahead);
        *ahead = (dj_ahead){.rule_files = kb->rule_files, .rule_files_hash = kb->rule_files_hash};
    }
}

static dj_status derive(dj_ahead *ahead, dj_derive_task *task, dj_arena *arena, dj_error *error) {
    if (!ahead->rules) {
        DJ_TRY(dj_rules_open(ahead->rule_files.items, ahead->rule_files.count, &ahead->rules, error));
    }
    if (!ahead->miner) {
        DJ_TRY(dj_miner_open(&ahead->miner, error));
    }
    return dj_derive(ahead->rules, ahead->miner, &task->report, arena, &task->derived, error);
}

const dj_derive_task *dj_ahead_derive(dj_ahead *ahead, const dj_record *record, dj_arena *arena) {
    bool is_issue = record->type == DJ_RECORD_REPORT && record->report.type == DJ_REPORT_ISSUE;
    dj_derive_task *task = is_issue ? dj_arena_alloc(arena, 1, sizeof *task) : NULL;
    if (!task) {
        return NULL;
    }
    dj_error error;
    task->report = record->report;
    task->is_derived = derive(ahead, task, arena, &error) == DJ_OK;
    return task->is_derived ? task : NULL;
}

void dj_ahead_free(dj_ahead *ahead) {
    dj_miner_close(ahead->miner);
    dj_rules_close(ahead->rules);
}
