#include "sync/actions.h"

#include "sync/failed_jobs.h"
#include "sync/paging.h"

enum {
    /* How long GitHub keeps logs by default. The first sync goes back this far from the newest run. */
    LOG_RETENTION = 90 * DJ_DAY,
    /* Runs are listed by their start, and may go on or be run again for this long. */
    RERUN_WINDOW = 35 * DJ_DAY,
};

typedef struct {
    dj_failed_jobs *jobs;
    dj_time *oldest_unread; /* the start of the oldest run that must be read again, or 0 */
} run_reader;

static dj_status read_run(const run_reader *reader, const cJSON *run, dj_error *error) {
    dj_sync_state *state = reader->jobs->state;
    dj_str cursor = dj_arena_printf(&state->arena, "run %lld", (long long)dj_json_int(run, "id"));
    dj_time updated = dj_json_time(run, "updated_at");
    dj_time read_at = 0;
    DJ_TRY(dj_sync_cursor(state, cursor, &read_at, error));
    if (read_at && read_at >= updated) {
        return DJ_OK;
    }
    size_t postponed = reader->jobs->postponed;
    DJ_TRY(dj_failed_jobs_read(reader->jobs, run, error));
    if (reader->jobs->postponed > postponed) {
        *reader->oldest_unread = dj_json_time(run, "created_at"); /* the list goes from new to old */
        return DJ_OK;
    }
    return dj_sync_commit(state, cursor, updated, error);
}

static dj_status read_runs(dj_paged_list *list, const dj_rest_page *page, const cJSON *runs, dj_error *error) {
    (void)page;
    list->from = list->from || list->newest <= LOG_RETENTION ? list->from : list->newest - LOG_RETENTION;
    DJ_JSON_EACH(run, runs) {
        DJ_TRY(dj_json_time(run, "created_at") >= list->from ? read_run(list->context, run, error) : DJ_OK);
    }
    return DJ_OK;
}

static dj_status read_list(dj_failed_jobs *jobs, const char *conclusion, dj_str cursor, dj_error *error) {
    dj_sync_state *state = jobs->state;
    dj_time oldest_unread = 0;
    dj_paged_list list = {.state = state,
                          .key = "workflow_runs",
                          .visit = read_runs,
                          .context = &(run_reader){jobs, &oldest_unread},
                          .ordered_by = "created_at",
                          .newest_first = true};
    list.url = dj_arena_printf(&state->arena, "%s/actions/runs?status=%s&per_page=100", state->url.ptr, conclusion);
    DJ_TRY(dj_sync_cursor(state, cursor, &list.newest, error));
    list.from = list.newest > RERUN_WINDOW ? list.newest - RERUN_WINDOW : 0;
    DJ_TRY(dj_read_pages(&list, error));
    /* The cursor stays near enough to an unread run for the next sync to list it. */
    bool must_relist = oldest_unread && oldest_unread + RERUN_WINDOW < list.newest;
    return dj_sync_commit(state, cursor, must_relist ? oldest_unread + RERUN_WINDOW : list.newest, error);
}

dj_status dj_sync_actions(dj_sync_state *state, dj_error *error) {
    dj_failed_jobs jobs = {.state = state};
    DJ_TRY(read_list(&jobs, "failure", DJ_STR("runs"), error));
    DJ_TRY(read_list(&jobs, "timed_out", DJ_STR("timed_out runs"), error));
    /* GitHub lists a run whose job timed out as cancelled. */
    DJ_TRY(read_list(&jobs, "cancelled", DJ_STR("cancelled runs"), error));
    if (jobs.expired_logs) {
        dj_rest_notify(&state->api, "%zu job %s expired or been deleted", jobs.expired_logs,
                       jobs.expired_logs == 1 ? "log has" : "logs have");
    }
    return DJ_OK;
}
