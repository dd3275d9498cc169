/* Searches each source in turn, so that their results follow one another across the pages. */
#include "kb/query/sources.h"
#include "text/redact.h"

enum {
    DEFAULT_LIMIT = 10,
    PAGE_LIMIT = 1 << 30, /* keeps sums of limits and offsets from overflowing */
    TEXT_LIMIT = 64 << 10,
};

static dj_status search_source(dj_source *source, const dj_search_request *request, dj_arena *arena,
                               dj_search_results *results, dj_error *error) {
    DJ_TRY(dj_source_begin(source, error));
    return dj_source_end(source, source->methods->search(source, request, arena, results, error), error);
}

static dj_status search_all(dj_kb *kb, dj_search_request request, dj_page page, dj_arena *arena,
                            dj_search_results *results, dj_error *error) {
    dj_source_list sources;
    DJ_TRY(dj_sources_in_use(kb, arena, &sources, error));
    for (size_t i = 0; i < sources.count && request.query.expression.len; i++) {
        dj_search_results before = *results;
        request.skip = page.offset > before.total ? page.offset - before.total : 0;
        request.room = page.limit - before.page.count;
        dj_status status = search_source(sources.items[i], &request, arena, results, error);
        if (status != DJ_OK && !dj_source_leave_out(kb, sources.items[i], status, error)) {
            return status;
        }
        *results = status == DJ_OK ? *results : before;
    }
    return dj_arena_check(arena, error);
}

dj_status dj_kb_search(dj_kb *kb, dj_str words, const dj_filter *filter, dj_page page, cJSON **result,
                       dj_error *error) {
    page.limit = page.limit == 0 ? DEFAULT_LIMIT : page.limit < PAGE_LIMIT ? page.limit : PAGE_LIMIT;
    page.offset = page.offset < PAGE_LIMIT ? page.offset : PAGE_LIMIT;
    dj_arena arena = {0};
    /* Stored text is redacted, so a path in a home folder only matches once it is redacted too. */
    dj_search_request request = {.text = dj_redact(&arena, dj_str_clip(words, TEXT_LIMIT)), .filter = filter};
    request.query = dj_search_query_parse(&arena, request.text);
    dj_search_results results = {0};
    dj_status status = search_all(kb, request, page, &arena, &results, error);
    cJSON *document = cJSON_CreateObject();
    cJSON *rows = dj_json_add_array(document, "results");
    for (size_t i = 0; i < results.page.count; i++) {
        cJSON *row = dj_json_add_object(rows, NULL);
        dj_add_heading(row, &results.page.items[i].heading);
        dj_json_add_str(row, "snippet", results.page.items[i].snippet);
    }
    dj_json_add_bool(document, "more", results.total > page.offset + page.limit);
    dj_json_add_int(document, "total", (int64_t)results.total);
    dj_arena_free(&arena);
    return dj_json_finish(document, status, result, error);
}
