#include "kb/query/documents.h"

#include <inttypes.h>

#include "kb/edit/votes.h"
#include "model/names.h"
#include "model/record.h"
#include "store/failures.h"
#include "store/fixes.h"
#include "store/reports.h"

static cJSON *add_line(cJSON *array, int64_t number, dj_str text) {
    cJSON *object = dj_json_add_object(array, NULL);
    dj_json_add_int(object, "line", number);
    dj_json_add_str(object, "text", text);
    return object;
}

static void add_cause(cJSON *causes, const dj_cause *cause, bool why) {
    cJSON *object = add_line(causes, cause->line, cause->text);
    dj_json_add_bool(object, "independent", cause->independent);
    dj_json_add_bool(object, "retryable", cause->retryable);
    dj_json_add_optional(object, "tool", cause->tool);
    dj_json_add_str(object, "kind", cause->kind);
    dj_json_add_optional(object, "subject", cause->subject);
    dj_json_add_optional(object, "file", cause->file);
    dj_json_add_count(object, "file_line", cause->file_line);
    dj_json_add_optional(object, "target", cause->target);
    dj_json_add_format(object, "fingerprint", "%016" PRIx64, cause->fingerprint);
    if (why) {
        dj_json_add_optional(object, "rule", cause->rule);
        dj_json_add_strs(object, "evidence", &cause->evidence);
    }
    cJSON *context = cause->context.count ? dj_json_add_array(object, "context") : NULL;
    for (size_t i = 0; i < cause->context.count; i++) {
        add_line(context, cause->context.items[i].number, cause->context.items[i].text);
    }
}

cJSON *dj_add_diagnosis(cJSON *document, dj_str input, const dj_diagnosis *diagnosis, bool why) {
    dj_json_add_str(document, "input", input);
    cJSON *causes = dj_json_add_array(document, "causes");
    for (size_t i = 0; i < diagnosis->causes.count; i++) {
        add_cause(causes, &diagnosis->causes.items[i], why);
    }
    dj_json_add_optional(document, "hint", diagnosis->hint);
    dj_json_add_count(document, "unlisted", (int64_t)diagnosis->unlisted);
    cJSON *passed_over = why ? dj_json_add_array(document, "passed_over") : NULL;
    for (size_t i = 0; why && i < diagnosis->passed_over.count; i++) {
        const dj_passed_over *message = &diagnosis->passed_over.items[i];
        dj_json_add_str(add_line(passed_over, message->line, message->text), "reason", message->reason);
    }
    return causes;
}

void dj_add_header(cJSON *object, int64_t id, const dj_report *report) {
    dj_json_add_id(object, "id", DJ_ID_REPORT, id);
    if (report->url.len || report->source.len) {
        dj_json_add_str(object, "ref", dj_str_or(report->url, report->source));
    } else if (report->type == DJ_REPORT_LOG) {
        dj_json_add_format(object, "ref", "log:%.*s", DJ_FMT(report->name.key));
    } else {
        dj_json_add_format(object, "ref", "%.*s#%.*s",
                           DJ_FMT(dj_str_or(report->name.project, dj_str_of(dj_report_type_names[report->type]))),
                           DJ_FMT(report->name.key));
    }
    dj_json_add_str(object, "title", report->title);
    dj_json_add_optional(object, "project", report->name.project);
    dj_json_add_optional(object, "state", dj_str_of(dj_state_names[report->state]));
    dj_json_add_time(object, "created", report->created);
}

dj_status dj_kb_add_report_summary(dj_kb *kb, int64_t report, cJSON *object, dj_error *error) {
    dj_arena arena = {0};
    dj_report header;
    dj_store_load_header(kb->store, report, &arena, &header);
    dj_add_header(object, report, &header);
    dj_arena_free(&arena);
    return dj_store_check(kb->store, error);
}

void dj_add_fix(dj_kb *kb, cJSON *object, const dj_fix *fix) {
    dj_json_add_id(object, "id", DJ_ID_FIX, fix->id);
    dj_json_add_fix_content(object, fix);
    dj_json_add_id(object, "report", DJ_ID_REPORT, fix->report);
    dj_json_add_id(object, "failure", DJ_ID_FAILURE, fix->failure);
    bool confirms = false;
    if (dj_find_vote(kb, fix->id, kb->voter, &confirms)) {
        dj_json_add_text(object, "vote", dj_vote_names[confirms]);
    }
}

void dj_add_fixes(dj_kb *kb, cJSON *object, const dj_fixes *fixes) {
    cJSON *array = dj_json_add_array(object, "fixes");
    for (size_t i = 0; i < fixes->count; i++) {
        dj_add_fix(kb, dj_json_add_object(array, NULL), &fixes->items[i]);
    }
}

void dj_add_stored_cause(cJSON *object, const dj_stored_cause *cause) {
    dj_json_add_str(object, "text", cause->text);
    dj_json_add_optional(object, "tool", cause->tool);
    dj_json_add_str(object, "kind", cause->kind);
    dj_json_add_optional(object, "subject", cause->subject);
}

static dj_status missing(dj_str id, char letter, const char *thing, dj_error *error) {
    if (dj_id_parse(letter, id)) {
        return DJ_FAIL(error, DJ_NOT_FOUND, "there is no %s %.*s", thing, DJ_FMT(id));
    }
    return DJ_FAIL(error, DJ_INVALID, "'%.*s' is not the id of a %s, such as %c12", DJ_FMT(dj_str_clip(id, 200)), thing,
                   letter);
}

dj_status dj_find_failure(dj_kb *kb, dj_str id, int64_t *failure, dj_error *error) {
    *failure = dj_store_failure_root(kb->store, dj_id_parse(DJ_ID_FAILURE, id));
    if (*failure && !dj_store_first_report(kb->store, *failure) && !dj_store_has_fixes(kb->store, *failure)) {
        return DJ_FAIL(error, DJ_NOT_FOUND, "%.*s has no reports any more: they were edited or forgotten", DJ_FMT(id));
    }
    return *failure ? DJ_OK : missing(id, DJ_ID_FAILURE, "failure", error);
}

dj_status dj_find_report(dj_kb *kb, dj_str id, int64_t *report, dj_error *error) {
    *report = dj_id_parse(DJ_ID_REPORT, id);
    return dj_store_has_report(kb->store, *report) ? DJ_OK : missing(id, DJ_ID_REPORT, "report", error);
}

dj_status dj_find_fix(dj_kb *kb, dj_str id, dj_arena *arena, dj_fix *fix, dj_error *error) {
    if (dj_str_starts(id, DJ_BUILTIN_PREFIX)) {
        return DJ_FAIL(error, DJ_INVALID, "a shipped fix cannot be changed; add your own with `dejafail fix add`");
    }
    return dj_store_load_fix(kb->store, dj_id_parse(DJ_ID_FIX, id), arena, fix) ? DJ_OK
                                                                                : missing(id, DJ_ID_FIX, "fix", error);
}

size_t dj_cause_in_failure(const dj_stored_causes *causes, int64_t failure) {
    for (size_t i = 0; i < causes->count; i++) {
        if (causes->items[i].place.failure == failure) {
            return i;
        }
    }
    return DJ_ABSENT;
}
