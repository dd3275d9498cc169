#include "kb/query/database_search.h"

#include "kb/query/related.h"
#include "match/snippet.h"
#include "store/lookup.h"
#include "store/reports.h"

enum {
    PASTED_WORDS = 5, /* with this many words, a query is likelier a pasted message than chosen keywords */
    PASTED_RESULTS = 50,
};

static dj_status add_result(dj_kb *database, const dj_search_request *request, int64_t report, dj_arena *arena,
                            dj_search_results *results, dj_error *error) {
    const dj_filter *filter = request->filter;
    dj_search_result result = {.heading = dj_report_heading(database, report, arena)};
    /* A log may have occurred in many projects and on many days, so its row tells of the occurrence that was asked for.
     */
    if (filter->project.len || filter->since || filter->until) {
        dj_occurrence passing = dj_lookup_first_passing(database->store, report, filter, arena);
        result.heading.project = passing.project;
        result.heading.created = passing.time;
    }
    dj_arena scratch = {0};
    dj_document_text text;
    dj_status status = dj_store_document_text(database->store, report, &scratch, &text, error);
    if (status == DJ_OK) {
        result.snippet = dj_arena_copy(arena, dj_snippet(&scratch, &request->query, &text));
        DJ_PUSH(arena, &results->page, result);
        status = dj_arena_check(&scratch, error);
    }
    dj_arena_free(&scratch);
    return status;
}

dj_status dj_search_database(dj_kb *database, const dj_search_request *request, dj_arena *arena,
                             dj_search_results *results, dj_error *error) {
    size_t total = 0;
    size_t end = request->skip + request->room;
    dj_ids reports =
        dj_lookup_search(database->store, request->query.expression, request->filter, end ? end : 1, arena, &total);
    /* A pasted message holds paths and line numbers that no other machine printed. */
    if (total == 0 && request->query.words.count >= PASTED_WORDS) {
        dj_related_list related = {0};
        dj_document_text pasted = {.causes = request->text, .body = request->text};
        DJ_TRY(dj_find_related(database, &pasted, request->filter, PASTED_RESULTS, arena, &related, error));
        for (; total < related.count; total++) {
            DJ_PUSH(arena, &reports, related.items[total].report);
        }
    }
    for (size_t i = request->skip; i < reports.count && i < end; i++) {
        DJ_TRY(add_result(database, request, reports.items[i], arena, results, error));
    }
    results->total += total;
    return DJ_OK;
}
