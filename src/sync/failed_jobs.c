#include "sync/failed_jobs.h"

#include "sync/paging.h"

enum {
    SHORTEST_TIME_LIMIT = 60, /* in seconds: a workflow cannot set timeout-minutes below 1 */
    MOST_UNANSWERED = 3,      /* requests with no answer before the sync stops: the network is probably down */
};

typedef struct {
    dj_failed_jobs *jobs;
    const cJSON *run;
} run_reader;

static void add_meta(dj_arena *arena, dj_occurrence *where, const char *key, dj_str value) {
    if (value.len) {
        DJ_PUSH(arena, &where->meta, (dj_pair){dj_str_of(key), value});
    }
}

static dj_status store_log(dj_sync_state *state, const cJSON *run, const cJSON *job, dj_str log, dj_error *error) {
    dj_arena arena = {0};
    dj_time ended = dj_json_time(job, "completed_at");
    dj_occurrence where = {.time = ended ? ended : dj_json_time(run, "created_at"),
                           .project = state->project,
                           .url = dj_json_str(job, "html_url")};
    add_meta(&arena, &where, "workflow", dj_json_str(run, "name"));
    add_meta(&arena, &where, "job", dj_json_str(job, "name"));
    add_meta(&arena, &where, "branch", dj_json_str(run, "head_branch"));
    add_meta(&arena, &where, "commit", dj_json_str(run, "head_sha"));
    dj_memory_reader text = dj_memory_reader_of(log);
    dj_status status = dj_arena_check(&arena, error);
    if (status == DJ_OK) {
        status = dj_kb_import_log(state->import, &(dj_input){.name = DJ_STR("its log"), .bytes = &text.reader}, &where,
                                  DJ_STR(""), error);
    }
    dj_arena_free(&arena);
    return status;
}

/* Leaves a request that keeps failing for the next sync. A rate limit or a dead network still ends this one. */
static dj_status postpone(dj_failed_jobs *jobs, const char *what, const cJSON *item, dj_status status,
                          dj_error *error) {
    const dj_rest *api = &jobs->state->api;
    bool is_rate_limit = api->last_status == 403 || api->last_status == 429;
    if (status != DJ_IO || is_rate_limit || dj_kb_import_broken(jobs->state->import)) {
        return status;
    }
    jobs->unanswered += !api->last_status;
    if (jobs->unanswered >= MOST_UNANSWERED) {
        return status;
    }
    jobs->postponed++;
    dj_rest_notify(api, "%s %lld is left for the next sync: %s", what, (long long)dj_json_int(item, "id"),
                   error->message);
    return DJ_OK;
}

static dj_status find_time_out(dj_paged_list *list, const dj_rest_page *page, const cJSON *annotations,
                               dj_error *error) {
    (void)page;
    dj_str *time_out = *(dj_str *const *)list->context;
    DJ_JSON_EACH(annotation, annotations) {
        dj_str message = dj_json_str(annotation, "message");
        if (dj_str_starts(message, "The job ") && dj_str_has(message, " has exceeded the maximum execution time")) {
            *time_out = dj_arena_copy(&list->state->arena, message);
        }
    }
    return dj_arena_check(&list->state->arena, error);
}

/*
 * A job is "cancelled" whether it ran out of time or was stopped by a person, a newer run or another job's failure, and
 * its log ends the same way. Only an annotation tells a time-out apart. Gives its text, or leaves `time_out` empty.
 */
static dj_status ask_for_time_out(dj_failed_jobs *jobs, const cJSON *job, dj_str *time_out, dj_error *error) {
    dj_sync_state *state = jobs->state;
    dj_time started = dj_json_time(job, "started_at");
    if (jobs->annotations_forbidden || dj_json_time(job, "completed_at") - started < SHORTEST_TIME_LIMIT) {
        return DJ_OK;
    }
    int64_t check = 0;
    if (!dj_str_to_int(dj_str_basename(dj_json_str(job, "check_run_url")), &check)) {
        check = dj_json_int(job, "id");
    }
    dj_paged_list list = {.state = state, .visit = find_time_out, .context = &time_out};
    list.url =
        dj_arena_printf(&state->arena, "%s/check-runs/%lld/annotations?per_page=100", state->url.ptr, (long long)check);
    dj_status status = dj_read_pages(&list, error);
    if (status == DJ_INVALID && state->api.last_status == 403) {
        jobs->annotations_forbidden = true;
        dj_rest_notify(&state->api, "timed-out jobs are left out: the token may not read Checks, and only those tell a "
                                    "time-out from a cancellation. With one that may, sync again with --full");
        return DJ_OK;
    }
    return status == DJ_NOT_FOUND ? DJ_OK : status;
}

static dj_status read_log(const run_reader *reader, const cJSON *job, dj_str time_out, dj_error *error) {
    dj_sync_state *state = reader->jobs->state;
    long long id = dj_json_int(job, "id");
    dj_str url = dj_arena_printf(&state->arena, "%s/actions/jobs/%lld/logs", state->url.ptr, id);
    DJ_TRY(dj_arena_check(&state->arena, error));
    dj_http_response response;
    dj_status status = dj_rest_get_text(&state->api, url.ptr, &response, error);
    if (status == DJ_NOT_FOUND && response.status == 404 && time_out.len) { /* a hung runner may never send its log */
        dj_buf_truncate(&response.body, 0);
        status = DJ_OK;
    }
    if (status == DJ_OK && time_out.len && dj_str_find(dj_buf_str(&response.body), time_out) == DJ_ABSENT) {
        dj_buf_printf(&response.body, "\n##[error]%.*s\n", DJ_FMT(time_out));
        status = dj_buf_check(&response.body, error);
    }
    bool is_unusable = status == DJ_TOO_LARGE;
    if (status == DJ_OK) {
        reader->jobs->unanswered = 0;
        status = store_log(state, reader->run, job, dj_buf_str(&response.body), error);
        is_unusable = status == DJ_INVALID && !dj_kb_import_broken(state->import);
    }
    dj_http_response_free(&response);
    if (is_unusable) {
        dj_rest_notify(&state->api, "job %lld is left out: %s", id, error->message);
    }
    reader->jobs->expired_logs += status == DJ_NOT_FOUND;
    return is_unusable || status == DJ_NOT_FOUND ? DJ_OK : status;
}

static dj_status read_job(const run_reader *reader, const cJSON *job, dj_error *error) {
    dj_str conclusion = dj_json_str(job, "conclusion");
    dj_str time_out = {0};
    DJ_TRY(dj_str_is(conclusion, "cancelled") ? ask_for_time_out(reader->jobs, job, &time_out, error) : DJ_OK);
    bool failed = time_out.len || dj_str_is(conclusion, "failure") || dj_str_is(conclusion, "timed_out");
    return failed ? read_log(reader, job, time_out, error) : DJ_OK;
}

static dj_status read_page(dj_paged_list *list, const dj_rest_page *page, const cJSON *listed, dj_error *error) {
    (void)page;
    const run_reader *reader = list->context;
    DJ_JSON_EACH(job, listed) {
        DJ_TRY(postpone(reader->jobs, "job", job, read_job(reader, job, error), error));
    }
    return DJ_OK;
}

dj_status dj_failed_jobs_read(dj_failed_jobs *jobs, const cJSON *run, dj_error *error) {
    dj_sync_state *state = jobs->state;
    dj_paged_list list = {.state = state, .key = "jobs", .visit = read_page, .context = &(run_reader){jobs, run}};
    list.url = dj_arena_printf(&state->arena, "%s/actions/runs/%lld/jobs?filter=all&per_page=100", state->url.ptr,
                               (long long)dj_json_int(run, "id"));
    dj_status status = dj_read_pages(&list, error);
    return status == DJ_NOT_FOUND ? DJ_OK : postpone(jobs, "run", run, status, error);
}
