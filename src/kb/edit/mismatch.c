/* Marking a log as not being some failure, report or shipped entry. */
#include "kb/derive/read_log.h"
#include "kb/derive/scrub.h"
#include "kb/edit/owner.h"
#include "model/names.h"
#include "store/mismatches.h"
#include "store/settings.h"

static dj_status mark(dj_kb *kb, const dj_read_log *log, dj_str id, cJSON *document, dj_arena *arena, dj_error *error) {
    cJSON *reports = dj_json_add_array(document, "reports");
    dj_str text = dj_scrub_text(arena, log->diagnosis.excerpt);
    if (dj_str_starts(id, DJ_BUILTIN_PREFIX)) {
        cJSON *entry = cJSON_CreateObject();
        dj_status status = dj_builtin_show(kb->builtin, dj_str_from(id, strlen(DJ_BUILTIN_PREFIX)), entry, error);
        cJSON_Delete(entry);
        dj_store_set(kb->store, id, dj_str_of(log->key), text);
        dj_json_add_str(reports, NULL, id);
        return status;
    }
    dj_owner owner;
    DJ_TRY(dj_find_owner(kb, id, arena, &owner, error));
    dj_store_add_mismatch(kb->store, owner.report, &(dj_mismatch){dj_str_of(log->key), text, owner.given_to});
    dj_json_add_id(reports, NULL, DJ_ID_REPORT, owner.report);
    dj_json_add_id(document, "failure", DJ_ID_FAILURE, owner.given_to ? owner.failure : 0);
    return DJ_OK;
}

dj_status dj_kb_mismatch(dj_kb *kb, const dj_input *log, dj_str id, cJSON **result, dj_error *error) {
    *result = NULL;
    DJ_TRY(dj_kb_load_stored_rules(kb, error));
    dj_read_log read;
    cJSON *document = cJSON_CreateObject();
    dj_json_add_str(document, "input", log->name);
    dj_status status = dj_log_read(kb, log, &(dj_diagnose_options){.excerpt = true}, NULL, &read, error);
    status = status == DJ_OK ? dj_kb_begin_write(kb, error) : status;
    if (status == DJ_OK) {
        dj_arena arena = {0};
        status = dj_kb_end(kb, mark(kb, &read, id, document, &arena, error), &arena, error);
    }
    dj_diagnosis_free(&read.diagnosis);
    return dj_json_finish(document, status, result, error);
}
