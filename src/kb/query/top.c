/* Failures by count, with their trends. */
#include "kb/query/top.h"

#include "kb/query/documents.h"
#include "kb/query/fix_pool.h"
#include "model/names.h"
#include "store/failures.h"
#include "store/trends.h"

enum { DEFAULT_LIMIT = 20, LARGEST_LIMIT = 10000, PERIODS = 12 };

typedef struct {
    dj_time start;
    int64_t days;
} trend_axis;

size_t dj_page_limit(dj_page page) {
    return !page.limit ? DEFAULT_LIMIT : page.limit < LARGEST_LIMIT ? page.limit : LARGEST_LIMIT;
}

/* The shortest familiar period that shows everything from `first` to `last`. */
static trend_axis axis_for(dj_time first, dj_time last) {
    static const int64_t periods[] = {1, 3, 7, 14, 30, 61, 91, 182, 365};
    dj_time end = (last / DJ_DAY + 1) * DJ_DAY;
    size_t i = 0;
    while (i + 1 < DJ_COUNT(periods) && first && end - PERIODS * periods[i] * DJ_DAY > first) {
        i++;
    }
    return (trend_axis){last ? end - PERIODS * periods[i] * DJ_DAY : 0, periods[i]};
}

static void add_axis(cJSON *object, trend_axis axis) {
    dj_json_add_time(object, "trend_start", axis.start);
    dj_json_add_int(object, "trend_days", axis.days);
}

static void add_row(dj_kb *kb, cJSON *object, const dj_tally *tally, const dj_filter *filter, trend_axis axis,
                    dj_arena *arena) {
    dj_add_stored_id(kb, object, "id", DJ_ID_FAILURE, tally->failure);
    dj_stored_causes causes = dj_store_causes(kb->store, dj_store_first_report(kb->store, tally->failure), arena);
    size_t cause = dj_cause_in_failure(&causes, tally->failure);
    dj_stored_cause gone = {.text = DJ_STR("(its reports were edited or forgotten)"), .kind = DJ_STR("error")};
    dj_add_stored_cause(object, cause < causes.count ? &causes.items[cause] : &gone);
    dj_json_add_int(object, "count", tally->count);
    dj_json_add_time(object, "first_seen", tally->first_seen);
    dj_json_add_time(object, "last_seen", tally->last_seen);
    int64_t counts[PERIODS] = {0};
    dj_store_trend(kb->store, tally->failure, filter, axis.start, axis.days * DJ_DAY, counts, PERIODS);
    cJSON *trend = dj_json_add_array(object, "trend");
    for (size_t i = 0; i < PERIODS; i++) {
        dj_json_add_int(trend, NULL, counts[i]);
    }
    dj_json_add_bool(object, "has_fix", dj_failure_has_fix(kb, tally->failure, arena));
}

void dj_add_failure_summary(dj_kb *kb, int64_t failure, cJSON *object, dj_arena *arena) {
    dj_tally tally = dj_store_tally(kb->store, failure);
    trend_axis axis = axis_for(tally.first_seen, tally.last_seen);
    add_row(kb, object, &tally, &(dj_filter){0}, axis, arena);
    add_axis(object, axis);
}

/* Gives up to `limit` rows of the page. Only the pool of fixes can say which failures have none. */
static dj_tallies find_rows(dj_kb *kb, const dj_top_options *options, size_t limit, dj_arena *arena) {
    if (!options->unfixed) {
        return dj_store_tallies(
            kb->store, &(dj_tally_query){options->filter, options->newest, limit, options->page.offset}, arena);
    }
    dj_tallies all =
        dj_store_tallies(kb->store, &(dj_tally_query){options->filter, options->newest, SIZE_MAX, 0}, arena);
    dj_tallies rows = {0};
    for (size_t i = 0, unfixed = 0; i < all.count && rows.count < limit; i++) {
        if (!dj_failure_has_fix(kb, all.items[i].failure, arena) && unfixed++ >= options->page.offset) {
            DJ_PUSH(arena, &rows, all.items[i]);
        }
    }
    return rows;
}

dj_status dj_kb_top(dj_kb *kb, const dj_top_options *options, cJSON **result, dj_error *error) {
    *result = NULL;
    DJ_TRY(dj_kb_begin_read(kb, error));
    dj_arena arena = {0};
    size_t limit = dj_page_limit(options->page);
    dj_tallies tallies = find_rows(kb, options, limit + 1, &arena);
    size_t count = tallies.count < limit ? tallies.count : limit;
    dj_time first = 0;
    for (size_t i = 0; i < count; i++) {
        dj_time seen = tallies.items[i].first_seen;
        seen = seen < options->filter.since ? options->filter.since : seen;
        first = seen && (!first || seen < first) ? seen : first;
    }
    trend_axis axis = axis_for(first, dj_store_last_occurrence(kb->store, &options->filter));
    cJSON *document = cJSON_CreateObject();
    cJSON *rows = dj_json_add_array(document, "failures");
    for (size_t i = 0; i < count; i++) {
        add_row(kb, dj_json_add_object(rows, NULL), &tallies.items[i], &options->filter, axis, &arena);
    }
    dj_json_add_bool(document, "more", tallies.count > limit);
    add_axis(document, axis);
    return dj_json_finish(document, dj_kb_end(kb, DJ_OK, &arena, error), result, error);
}

dj_status dj_kb_stats(dj_kb *kb, dj_str project, cJSON **result, dj_error *error) {
    *result = NULL;
    DJ_TRY(dj_kb_begin_read(kb, error));
    dj_arena arena = {0};
    cJSON *document = cJSON_CreateObject();
    dj_add_totals(kb, project, document);
    dj_strs projects = dj_store_projects(kb->store, &arena);
    dj_json_add_strs(document, "projects", &projects);
    dj_strs tools = dj_store_tools(kb->store, project, &arena);
    dj_json_add_strs(document, "tools", &tools);
    dj_strs kinds = dj_store_kinds(kb->store, project, &arena);
    dj_json_add_strs(document, "kinds", &kinds);
    return dj_json_finish(document, dj_kb_end(kb, DJ_OK, &arena, error), result, error);
}

void dj_add_totals(dj_kb *kb, dj_str project, cJSON *object) {
    dj_totals totals = dj_store_totals(kb->store, project);
    dj_json_add_int(object, "reports", totals.reports);
    dj_json_add_int(object, "failures", totals.failures);
    dj_json_add_int(object, "fixes", totals.fixes);
}
