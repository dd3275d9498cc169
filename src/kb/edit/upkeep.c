/* reindex, doctor and backup. */
#include "store/upkeep.h"
#include "kb/derive/refresh.h"
#include "kb/query/top.h"
#include "store/index.h"
#include "store/reports.h"
#include "store/settings.h"

dj_status dj_kb_reindex(dj_kb *kb, bool drop_rules, cJSON **result, dj_error *error) {
    *result = NULL;
    DJ_TRY(dj_kb_begin_upkeep(kb, error));
    dj_status status = DJ_OK;
    if (drop_rules) {
        dj_store_clear_area(kb->store, DJ_AREA_RULES);
        status = dj_kb_load_rule_files(kb, error);
    }
    status = status == DJ_OK ? dj_refresh_all(kb, error) : status;
    cJSON *document = cJSON_CreateObject();
    dj_add_totals(kb, DJ_STR(""), document);
    return dj_json_finish(document, dj_kb_end(kb, status, NULL, error), result, error);
}

typedef struct {
    dj_kb *kb;
    dj_arena arena;
    cJSON *checks;
    bool repairs;
    bool healthy;
} examination;

static void add_check(examination *exam, const char *name, dj_str complaint, bool repaired) {
    cJSON *check = dj_json_add_object(exam->checks, NULL);
    dj_json_add_text(check, "name", name);
    dj_json_add_text(check, "status", !complaint.len ? "ok" : repaired ? "repaired" : "failed");
    dj_json_add_optional(check, "detail", complaint);
    exam->healthy &= !complaint.len || repaired;
}

static dj_status examine_file(examination *exam, dj_error *error) {
    dj_store *store = exam->kb->store;
    DJ_TRY(dj_store_begin_write(store, error));
    dj_str complaint = dj_store_check_file(store, &exam->arena);
    bool repaired = complaint.len && exam->repairs;
    if (repaired) {
        dj_store_rebuild_file_indexes(store);
        repaired = !dj_store_check_file(store, &exam->arena).len;
    }
    dj_status status = dj_store_end(store, complaint.len && !repaired ? DJ_INVALID : DJ_OK, error);
    repaired &= status == DJ_OK;
    if (complaint.len && !repaired) {
        complaint = dj_arena_printf(
            &exam->arena, "%.*s; restore a backup, or save what can be read with `dejafail export`", DJ_FMT(complaint));
    }
    add_check(exam, "file", complaint, repaired);
    return complaint.len ? DJ_OK : status;
}

static dj_status examine_derived(examination *exam, dj_error *error) {
    dj_kb *kb = exam->kb;
    DJ_TRY(dj_kb_begin_upkeep(kb, error));
    dj_status status = dj_index_check(kb->store, error);
    dj_pair complaints[] = {
        {DJ_STR("full-text index"), dj_arena_copy(&exam->arena, dj_str_of(status == DJ_INVALID ? error->message : ""))},
        {DJ_STR("derived data"), dj_store_check_derived(kb->store, &exam->arena)},
        {DJ_STR("rule stamp"),
         dj_str_of(kb->stale && dj_store_has_reports(kb->store) ? "indexed with other rules" : "")},
    };
    status = status == DJ_INVALID ? DJ_OK : status;
    bool needs_repair = false;
    for (size_t i = 0; i < DJ_COUNT(complaints); i++) {
        add_check(exam, complaints[i].key.ptr, complaints[i].value, exam->repairs);
        needs_repair |= complaints[i].value.len > 0;
    }
    if (status == DJ_OK && needs_repair && exam->repairs) {
        status = dj_refresh_all(kb, error);
    }
    return dj_kb_end(kb, status, &exam->arena, error);
}

/* Finishes a `forget` that could not. Nothing was damaged, so success is no repair. */
static dj_status examine_erased(examination *exam, dj_error *error) {
    bool wiped = false;
    if (dj_store_is_unwiped(exam->kb->store)) {
        DJ_TRY(dj_store_wipe(exam->kb->store, &wiped, error));
        add_check(exam, "erased text",
                  dj_str_of(wiped ? "" : "it stays in the file while another program reads the database"), false);
    }
    return DJ_OK;
}

dj_status dj_kb_doctor(dj_kb *kb, cJSON **result, dj_error *error) {
    *result = NULL;
    DJ_TRY(dj_kb_connect(kb, error));
    examination exam = {.kb = kb, .repairs = dj_store_is_writable(kb->store), .healthy = true};
    DJ_TRY(exam.repairs ? DJ_OK : dj_store_detach(kb->store, error)); /* FTS5's own check is a write */
    cJSON *document = cJSON_CreateObject();
    exam.checks = dj_json_add_array(document, "checks");
    dj_status status = examine_file(&exam, error);
    status = status == DJ_OK && exam.healthy ? examine_derived(&exam, error) : status;
    status = status == DJ_OK && exam.healthy && exam.repairs ? examine_erased(&exam, error) : status;
    dj_json_add_bool(document, "healthy", exam.healthy);
    dj_arena_free(&exam.arena);
    return dj_json_finish(document, status, result, error);
}

dj_status dj_kb_backup(dj_kb *kb, const char *path, cJSON **result, dj_error *error) {
    int64_t bytes = 0;
    *result = NULL;
    DJ_TRY(dj_kb_connect(kb, error));
    DJ_TRY(dj_store_backup(kb->store, path, &bytes, error));
    cJSON *document = cJSON_CreateObject();
    dj_json_add_text(document, "path", path);
    dj_json_add_int(document, "bytes", bytes);
    return dj_json_finish(document, DJ_OK, result, error);
}
