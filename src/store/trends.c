#include "store/trends.h"

#include "store/sql.h"

/* The filter is ?1 to ?3. */
#define IN_PROJECT "(?1 = '' OR o.project = ?1)"
#define IN_DATES "((?2 = 0 OR o.time >= ?2) AND (?3 = 0 OR o.time BETWEEN 1 AND ?3 - 1))"
#define PASSES IN_PROJECT " AND " IN_DATES
#define FILTER(filter) DJ_TEXT((filter)->project), DJ_INT((filter)->since), DJ_INT((filter)->until)

/* An occurrence's time, or NULL if it is unknown or in the future, which is ?4. */
#define TIME "iif(o.time BETWEEN 1 AND ?4 - 1, o.time, NULL)"
#define OF_FAILURE "o.report IN (SELECT report FROM causes WHERE failure = ?5)"

static dj_tally take_tally(dj_query *query) {
    dj_tally tally = {.failure = dj_query_int(query)};
    tally.count = dj_query_int(query);
    tally.first_seen = dj_query_int(query);
    tally.last_seen = dj_query_int(query);
    return tally;
}

dj_tallies dj_store_tallies(dj_store *store, const dj_tally_query *query, dj_arena *arena) {
    dj_tallies tallies = {0};
    dj_query rows = DJ_QUERY(
        store,
        "SELECT c.failure, sum(" IN_DATES ") AS count, min(" TIME ") AS first_seen, "
        "max(iif(" IN_DATES ", " TIME ", NULL)) AS last_seen FROM (SELECT DISTINCT failure, report FROM causes "
        "WHERE (?5 = '' OR tool = ?5 COLLATE NOCASE) AND (?6 = '' OR kind = ?6 COLLATE NOCASE)) c "
        "JOIN occurrences o ON o.report = c.report WHERE " IN_PROJECT " AND (?7 OR " IN_DATES ") "
        "GROUP BY c.failure HAVING count "
        "ORDER BY iif(?7, first_seen, count) DESC, last_seen DESC, c.failure LIMIT ?8 OFFSET ?9",
        FILTER(&query->filter), DJ_INT(dj_time_future()), DJ_TEXT(query->filter.tool), DJ_TEXT(query->filter.kind),
        DJ_INT(query->newest), DJ_INT(query->limit), DJ_INT(query->offset));
    while (dj_query_row(&rows)) {
        DJ_PUSH(arena, &tallies, take_tally(&rows));
    }
    return tallies;
}

dj_tally dj_store_tally(dj_store *store, int64_t failure) {
    static const dj_filter none;
    dj_query query =
        DJ_QUERY(store, "SELECT ?5, count(*), min(" TIME "), max(" TIME ") FROM occurrences o WHERE " OF_FAILURE,
                 FILTER(&none), DJ_INT(dj_time_future()), DJ_INT(failure));
    dj_tally tally = dj_query_row(&query) ? take_tally(&query) : (dj_tally){0};
    dj_query_end(&query);
    return tally;
}

void dj_store_trend(dj_store *store, int64_t failure, const dj_filter *filter, dj_time start, dj_time period,
                    int64_t *counts, size_t count) {
    dj_query query = DJ_QUERY(store,
                              "SELECT (o.time - ?6) / ?7, count(*) FROM occurrences o WHERE " OF_FAILURE " AND " PASSES
                              " AND " TIME " >= ?6 GROUP BY 1",
                              FILTER(filter), DJ_INT(dj_time_future()), DJ_INT(failure), DJ_INT(start), DJ_INT(period));
    while (dj_query_row(&query)) {
        size_t index = (size_t)dj_query_int(&query);
        if (index < count) {
            counts[index] = dj_query_int(&query);
        }
    }
}

dj_time dj_store_last_occurrence(dj_store *store, const dj_filter *filter) {
    return DJ_NUMBER(store, "SELECT max(" TIME ") FROM occurrences o WHERE " PASSES, FILTER(filter),
                     DJ_INT(dj_time_future()));
}

#define OF_PROJECT "(?1 = '' OR report IN (SELECT report FROM occurrences WHERE project = ?1))"

dj_totals dj_store_totals(dj_store *store, dj_str project) {
    return (dj_totals){
        .reports = DJ_NUMBER(store, "SELECT count(*) FROM (SELECT id AS report FROM reports) WHERE " OF_PROJECT,
                             DJ_TEXT(project)),
        .failures = DJ_NUMBER(store, "SELECT count(DISTINCT failure) FROM causes WHERE " OF_PROJECT, DJ_TEXT(project)),
        .fixes = DJ_NUMBER(store,
                           "SELECT count(*) FROM shown_fixes WHERE " OF_PROJECT
                           " OR failure IN (SELECT failure FROM causes WHERE " OF_PROJECT ")",
                           DJ_TEXT(project)),
    };
}

static dj_strs collect_names(dj_query query, dj_arena *arena) {
    dj_strs names = {0};
    while (dj_query_row(&query)) {
        DJ_PUSH(arena, &names, dj_query_text(&query, arena));
    }
    return names;
}

dj_strs dj_store_projects(dj_store *store, dj_arena *arena) {
    return collect_names(
        dj_query_plain(store, "SELECT DISTINCT project FROM occurrences WHERE project != '' ORDER BY 1"), arena);
}

dj_strs dj_store_tools(dj_store *store, dj_str project, dj_arena *arena) {
    return collect_names(DJ_QUERY(store,
                                  "SELECT DISTINCT tool FROM causes WHERE tool != '' AND " OF_PROJECT " ORDER BY 1",
                                  DJ_TEXT(project)),
                         arena);
}

dj_strs dj_store_kinds(dj_store *store, dj_str project, dj_arena *arena) {
    return collect_names(
        DJ_QUERY(store, "SELECT DISTINCT kind FROM causes WHERE " OF_PROJECT " ORDER BY 1", DJ_TEXT(project)), arena);
}
