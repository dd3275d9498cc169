#include "kb/query/share_key.h"

#include "model/names.h"
#include "store/failures.h"
#include "store/reports.h"

dj_status dj_make_share_key(dj_question *question, dj_str *key, dj_error *error) {
    dj_kb *kb = question->kb;
    DJ_TRY(dj_kb_begin_read(kb, error));
    int64_t report =
        dj_store_find_report(kb->store, DJ_REPORT_LOG, (dj_issue_name){.key = dj_str_of(question->log.key)});
    *key = dj_stored_id(kb, DJ_ID_REPORT, report, &question->arena);
    return dj_kb_end(kb, dj_arena_check(&question->arena, error), NULL, error);
}

static bool has_causes(const dj_stored_causes *stored, const dj_diagnosis *diagnosis) {
    bool has_all = true;
    for (size_t i = 0; i < diagnosis->causes.count; i++) {
        bool found = !diagnosis->causes.items[i].independent;
        for (size_t k = 0; k < stored->count; k++) {
            found |= stored->items[k].fingerprint == diagnosis->causes.items[i].fingerprint;
        }
        has_all &= found;
    }
    return has_all;
}

dj_status dj_adopt_share_key(dj_question *question, dj_str key, dj_error *error) {
    dj_kb *kb = question->kb;
    int64_t report = dj_id_parse(DJ_ID_REPORT, key);
    if (!report) {
        return DJ_OK;
    }
    DJ_TRY(dj_kb_begin_read(kb, error));
    dj_report header = {0};
    dj_stored_causes causes = dj_store_causes(kb->store, report, &question->arena);
    if (dj_store_has_report(kb->store, report) && has_causes(&causes, &question->log.diagnosis)) {
        dj_store_load_header(kb->store, report, &question->arena, &header);
    }
    if (header.type == DJ_REPORT_LOG && header.name.key.len == DJ_LOG_KEY_LENGTH) {
        memcpy(question->log.key, header.name.key.ptr, DJ_LOG_KEY_LENGTH);
    }
    return dj_kb_end(kb, dj_arena_check(&question->arena, error), NULL, error);
}
