#include "kb/query/refusal.h"

#include "kb/derive/derive.h"

dj_status dj_is_refused(dj_question *question, const dj_pairs *marked, size_t cause, bool *refused, dj_error *error) {
    const dj_diagnosis *diagnosis = &question->log.diagnosis;
    size_t index = cause == DJ_ABSENT ? 0 : cause;
    *refused = false;
    for (size_t i = 0; i < marked->count && !*refused; i++) {
        dj_rules *rules = NULL;
        dj_stored_causes theirs = {0};
        dj_report log = {.type = DJ_REPORT_LOG, .body = marked->items[i].value};
        DJ_TRY(dj_kb_rules(question->kb, &rules, error));
        DJ_TRY(dj_derive_causes(rules, &log, &question->arena, &theirs, error));
        *refused = dj_str_is(marked->items[i].key, question->log.key);
        for (size_t k = 0; k < theirs.count && index < diagnosis->causes.count; k++) {
            const dj_cause *ours = &diagnosis->causes.items[index];
            *refused |= theirs.items[k].fingerprint == ours->fingerprint && theirs.items[k].detail == ours->detail;
        }
    }
    return DJ_OK;
}
