/* Marking a log as not being some failure, report or entry. */
#include "kb/derive/refresh.h"
#include "kb/derive/scrub.h"
#include "kb/edit/owner.h"
#include "kb/query/sources.h"
#include "model/names.h"
#include "store/mismatches.h"
#include "store/settings.h"

typedef struct {
    dj_kb *kb;
    const dj_diagnosed_log *log;
    cJSON *document;
    dj_arena arena;
} marking;

/* The other sources are read-only, so the user's database keeps the log under the id. */
static dj_status mark_elsewhere(marking *work, dj_source *source, dj_str local_id, dj_str text, dj_error *error) {
    dj_str id = {0};
    DJ_TRY(dj_source_begin(source, error));
    DJ_TRY(dj_source_end(source, source->methods->resolve(source, local_id, &work->arena, &id, error), error));
    dj_store_set(work->kb->store, id, dj_str_of(work->log->key), text);
    dj_json_add_str(dj_json_add_array(work->document, "reports"), NULL, id);
    return DJ_OK;
}

static dj_status mark(marking *work, dj_str id, dj_error *error) {
    dj_str text = dj_scrub_text(&work->arena, work->log->diagnosis.excerpt);
    dj_source *source = NULL;
    dj_str local_id = {0};
    DJ_TRY(dj_source_of_id(work->kb, id, &source, &local_id, error));
    if (source->id_prefix.len) {
        return mark_elsewhere(work, source, local_id, text, error);
    }
    dj_owner owner;
    DJ_TRY(dj_find_owner(work->kb, id, &work->arena, &owner, error));
    dj_store_add_mismatch(work->kb->store, owner.report,
                          &(dj_mismatch){dj_str_of(work->log->key), text, owner.given_to});
    dj_json_add_id(dj_json_add_array(work->document, "reports"), NULL, DJ_ID_REPORT, owner.report);
    dj_json_add_id(work->document, "failure", DJ_ID_FAILURE, owner.given_to ? owner.failure : 0);
    return DJ_OK;
}

dj_status dj_kb_mismatch(dj_kb *kb, const dj_input *log, dj_str id, cJSON **result, dj_error *error) {
    *result = NULL;
    DJ_TRY(dj_kb_load_stored_rules(kb, error));
    dj_diagnosed_log read;
    marking work = {kb, &read, .document = cJSON_CreateObject()};
    dj_json_add_str(work.document, "input", log->name);
    dj_status status = dj_kb_read_log(kb, log, &(dj_diagnose_options){.excerpt = true}, NULL, &read, error);
    status = status == DJ_OK ? dj_reindex_and_begin_write(kb, error) : status;
    if (status == DJ_OK) {
        status = dj_kb_end(kb, mark(&work, id, error), &work.arena, error);
    }
    dj_diagnosis_free(&read.diagnosis);
    return dj_json_finish(work.document, status, result, error);
}
