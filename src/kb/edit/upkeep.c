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
} doctor_run;

static void add_check(doctor_run *doctor, const char *name, dj_str problem, bool repaired) {
    cJSON *check = dj_json_add_object(doctor->checks, NULL);
    dj_json_add_text(check, "name", name);
    dj_json_add_text(check, "status", !problem.len ? "ok" : repaired ? "repaired" : "failed");
    dj_json_add_optional(check, "detail", problem);
    doctor->healthy &= !problem.len || repaired;
}

static dj_status check_file(doctor_run *doctor, dj_error *error) {
    dj_store *store = doctor->kb->store;
    DJ_TRY(dj_store_begin_write(store, error));
    dj_str problem = dj_store_check_file(store, &doctor->arena);
    bool repaired = problem.len && doctor->repairs;
    if (repaired) {
        dj_store_rebuild_file_indexes(store);
        repaired = !dj_store_check_file(store, &doctor->arena).len;
    }
    dj_status status = dj_store_end(store, problem.len && !repaired ? DJ_INVALID : DJ_OK, error);
    repaired &= status == DJ_OK;
    if (problem.len && !repaired) {
        problem = dj_arena_printf(
            &doctor->arena, "%.*s; restore a backup, or save what can be read with `dejafail export`", DJ_FMT(problem));
    }
    add_check(doctor, "file", problem, repaired);
    return problem.len ? DJ_OK : status;
}

static dj_status check_derived(doctor_run *doctor, dj_error *error) {
    dj_kb *kb = doctor->kb;
    DJ_TRY(dj_kb_begin_upkeep(kb, error));
    dj_status status = dj_index_check(kb->store, error);
    dj_pair problems[] = {
        {DJ_STR("full-text index"),
         dj_arena_copy(&doctor->arena, dj_str_of(status == DJ_INVALID ? error->message : ""))},
        {DJ_STR("derived data"), dj_store_check_derived(kb->store, &doctor->arena)},
        {DJ_STR("rule stamp"),
         dj_str_of(kb->stale && dj_store_has_reports(kb->store) ? "indexed with other rules" : "")},
    };
    status = status == DJ_INVALID ? DJ_OK : status;
    bool needs_repair = false;
    for (size_t i = 0; i < DJ_COUNT(problems); i++) {
        add_check(doctor, problems[i].key.ptr, problems[i].value, doctor->repairs);
        needs_repair |= problems[i].value.len > 0;
    }
    if (status == DJ_OK && needs_repair && doctor->repairs) {
        status = dj_refresh_all(kb, error);
    }
    return dj_kb_end(kb, status, &doctor->arena, error);
}

/* Wipes the text that an interrupted `forget` left. Nothing was damaged, so success is not reported as a repair. */
static dj_status check_erased_text(doctor_run *doctor, dj_error *error) {
    bool wiped = false;
    if (dj_store_is_unwiped(doctor->kb->store)) {
        DJ_TRY(dj_store_wipe(doctor->kb->store, &wiped, error));
        add_check(doctor, "erased text",
                  dj_str_of(wiped ? "" : "it stays in the file while another program reads the database"), false);
    }
    return DJ_OK;
}

dj_status dj_kb_doctor(dj_kb *kb, cJSON **result, dj_error *error) {
    *result = NULL;
    DJ_TRY(dj_kb_connect(kb, error));
    doctor_run doctor = {.kb = kb, .repairs = dj_store_is_writable(kb->store), .healthy = true};
    DJ_TRY(doctor.repairs ? DJ_OK : dj_store_detach(kb->store, error)); /* FTS5's own check is a write */
    cJSON *document = cJSON_CreateObject();
    doctor.checks = dj_json_add_array(document, "checks");
    dj_status status = check_file(&doctor, error);
    status = status == DJ_OK && doctor.healthy ? check_derived(&doctor, error) : status;
    status = status == DJ_OK && doctor.healthy && doctor.repairs ? check_erased_text(&doctor, error) : status;
    dj_json_add_bool(document, "healthy", doctor.healthy);
    dj_arena_free(&doctor.arena);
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
