#include "kb/import/derive_early.h"

void dj_early_deriver_update_rules(dj_early_deriver *deriver, const dj_kb *kb) {
    if (deriver->rule_files_hash != kb->rule_files_hash) {
        dj_early_deriver_free(deriver);
        *deriver = (dj_early_deriver){.rule_files = kb->rule_files, .rule_files_hash = kb->rule_files_hash};
    }
}

static dj_status derive(dj_early_deriver *deriver, dj_derive_task *task, dj_arena *arena, dj_error *error) {
    if (!deriver->rules) {
        DJ_TRY(dj_rules_open(deriver->rule_files.items, deriver->rule_files.count, &deriver->rules, error));
    }
    if (!deriver->miner) {
        DJ_TRY(dj_miner_open(&deriver->miner, error));
    }
    return dj_derive(deriver->rules, deriver->miner, &task->report, arena, &task->derived, error);
}

const dj_derive_task *dj_derive_early(dj_early_deriver *deriver, const dj_record *record, dj_arena *arena) {
    bool is_issue = record->type == DJ_RECORD_REPORT && record->report.type == DJ_REPORT_ISSUE;
    dj_derive_task *task = is_issue ? dj_arena_alloc(arena, 1, sizeof *task) : NULL;
    if (!task) {
        return NULL;
    }
    dj_error error;
    task->report = record->report;
    task->is_derived = derive(deriver, task, arena, &error) == DJ_OK;
    return task->is_derived ? task : NULL;
}

void dj_early_deriver_free(dj_early_deriver *deriver) {
    dj_miner_close(deriver->miner);
    dj_rules_close(deriver->rules);
}
