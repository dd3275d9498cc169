#include "kb/handle.h"
#include "kb/query/related.h"
#include "match/snippet.h"
#include "store/lookup.h"
#include "store/reports.h"
#include "text/redact.h"

enum {
    DEFAULT_LIMIT = 10,
    PAGE_LIMIT = 1 << 30, /* keeps sums of limits and offsets from overflowing */
    TEXT_LIMIT = 64 << 10,
    PASTED_WORDS = 5, /* with this many words, a query is likelier a pasted message than chosen keywords */
    PASTED_RESULTS = 50,
};

typedef struct {
    dj_kb *kb;
    dj_arena arena;
    dj_str text;
    dj_search_query query;
    const dj_filter *filter;
    dj_page page;
    cJSON *results;
    size_t passed; /* results so far, on any page */
} search;

static size_t page_end(const search *s) {
    return s->page.offset + s->page.limit;
}

/* Counts a result, and says whether it belongs on the page. */
static bool take(search *s) {
    s->passed++;
    return s->passed > s->page.offset && s->passed <= page_end(s);
}

/* A log may have occurred in many projects and on many days, so its row tells of the occurrence that was asked for. */
static void tell_of_passing_occurrence(search *s, int64_t report, cJSON *object) {
    if (s->filter->project.len || s->filter->since || s->filter->until) {
        dj_occurrence passing = dj_lookup_first_passing(s->kb->store, report, s->filter, &s->arena);
        cJSON_DeleteItemFromObjectCaseSensitive(object, "project");
        cJSON_DeleteItemFromObjectCaseSensitive(object, "created");
        dj_json_add_optional(object, "project", passing.project);
        dj_json_add_time(object, "created", passing.time);
    }
}

static dj_status add_report(search *s, int64_t report, dj_error *error) {
    if (!take(s)) {
        return DJ_OK;
    }
    cJSON *object = dj_json_add_object(s->results, NULL);
    DJ_TRY(dj_kb_add_report_summary(s->kb, report, object, error));
    tell_of_passing_occurrence(s, report, object);
    dj_arena scratch = {0};
    dj_document_text text;
    dj_status status = dj_store_document_text(s->kb->store, report, &scratch, &text, error);
    if (status == DJ_OK) {
        dj_json_add_str(object, "snippet", dj_snippet(&scratch, &s->query, &text));
        status = dj_arena_check(&scratch, error);
    }
    dj_arena_free(&scratch);
    return status;
}

static dj_status add_exact(search *s, dj_error *error) {
    size_t total = 0;
    dj_ids reports = dj_lookup_search(s->kb->store, s->query.expression, s->filter, page_end(s), &s->arena, &total);
    for (size_t i = 0; i < reports.count; i++) {
        DJ_TRY(add_report(s, reports.items[i], error));
    }
    s->passed = total;
    return DJ_OK;
}

/* A pasted message holds paths and line numbers that no other machine printed. */
static dj_status add_similar(search *s, dj_error *error) {
    dj_related_list related = {0};
    dj_document_text pasted = {.causes = s->text, .body = s->text};
    DJ_TRY(dj_find_related_within(s->kb, &pasted, s->filter, PASTED_RESULTS, &s->arena, &related, error));
    for (size_t i = 0; i < related.count; i++) {
        DJ_TRY(add_report(s, related.items[i].report, error));
    }
    return DJ_OK;
}

static dj_status add_builtin(search *s, dj_error *error) {
    cJSON *entries = cJSON_CreateArray();
    dj_status status =
        entries ? dj_builtin_search(s->kb->builtin, s->text, s->filter, entries, error) : DJ_FAIL_MEMORY(error);
    DJ_TRY(dj_json_finish(entries, status, &entries, error));
    for (cJSON *entry; (entry = cJSON_DetachItemFromArray(entries, 0));) {
        if (take(s)) {
            dj_json_add(s->results, NULL, entry);
        } else {
            cJSON_Delete(entry);
        }
    }
    cJSON_Delete(entries);
    return DJ_OK;
}

static dj_status add_results(search *s, dj_str words, dj_error *error) {
    /* Stored text is redacted, so a path in a home folder only matches once it is redacted too. */
    s->text = dj_redact(&s->arena, dj_str_clip(words, TEXT_LIMIT));
    s->query = dj_search_query_parse(&s->arena, s->text);
    if (!s->query.expression.len) {
        return DJ_OK;
    }
    DJ_TRY(add_exact(s, error));
    if (s->passed == 0 && s->query.words.count >= PASTED_WORDS) {
        DJ_TRY(add_similar(s, error));
    }
    return s->kb->options.no_builtin ? DJ_OK : add_builtin(s, error);
}

dj_status dj_kb_search(dj_kb *kb, dj_str words, const dj_filter *filter, dj_page page, cJSON **result,
                       dj_error *error) {
    *result = NULL;
    DJ_TRY(dj_kb_begin_read(kb, error));
    page.limit = page.limit == 0 ? DEFAULT_LIMIT : page.limit < PAGE_LIMIT ? page.limit : PAGE_LIMIT;
    page.offset = page.offset < PAGE_LIMIT ? page.offset : PAGE_LIMIT;
    cJSON *document = cJSON_CreateObject();
    search s = {.kb = kb, .filter = filter, .page = page};
    s.results = dj_json_add_array(document, "results");
    dj_status status = add_results(&s, words, error);
    dj_json_add_bool(document, "more", s.passed > page_end(&s));
    dj_json_add_int(document, "total", (int64_t)s.passed);
    return dj_json_finish(document, dj_kb_end(kb, status, &s.arena, error), result, error);
}
