#include "params/routes.h"

/* Each row starts with: name, method, path, access, handler, summary. */
const dj_route dj_routes[] = {
    [DJ_ROUTE_EXPLAIN] = {"explain", "POST", "/api/v1/explain", DJ_ACCESS_READ, dj_handle_explain,
                          "Find why a build failed", .result_schema = "Explanation",
                          .takes = DJ_TAKES_LOG | DJ_TAKES_BASELINES},
    [DJ_ROUTE_MATCH] = {"match", "POST", "/api/v1/match", DJ_ACCESS_READ, dj_handle_match,
                        "Say whether a failure is known, and what fixed it; stores nothing",
                        .result_schema = "MatchResult", .takes = DJ_TAKES_LOG | DJ_TAKES_BASELINES},
    [DJ_ROUTE_SEARCH] = {"search", "GET", "/api/v1/search", DJ_ACCESS_READ, dj_handle_search, "Search the reports",
                         .result_schema = "SearchResult"},
    [DJ_ROUTE_TOP] = {"top", "GET", "/api/v1/top", DJ_ACCESS_READ, dj_handle_top, "List failures",
                      .result_schema = "Top"},
    [DJ_ROUTE_SHOW] = {"show", "GET", "/api/v1/show/{id}", DJ_ACCESS_READ, dj_handle_show,
                       "Show a failure, report, fix or entry, from any source; a failure's reports are paged",
                       .result_schema = "Shown"},
    [DJ_ROUTE_STATS] = {"stats", "GET", "/api/v1/stats", DJ_ACCESS_READ, dj_handle_stats,
                        "Count what is stored, and list the projects, tools and kinds", .result_schema = "Stats"},
    [DJ_ROUTE_IMPORT] = {"import", "POST", "/api/v1/import", DJ_ACCESS_WRITE, dj_handle_import,
                         "Store a log, a tracker's dump or an archive, compressed or not",
                         .result_schema = "ImportResult", .takes = DJ_TAKES_LOG},
    [DJ_ROUTE_ADD_FIX] = {"addFix", "POST", "/api/v1/fixes", DJ_ACCESS_WRITE, dj_handle_add_fix,
                          "Add a fix to a failure or a report, or to a log that is stored with it",
                          .result_schema = "StoredFix", .takes = DJ_TAKES_JSON | DJ_TAKES_LOG, .body_schema = "NewFix"},
    [DJ_ROUTE_CONFIRM_FIX] = {"confirmFix", "POST", "/api/v1/fixes/{id}/confirm", DJ_ACCESS_WRITE,
                              dj_handle_confirm_fix, "Record that a fix worked", .result_schema = "StoredFix"},
    [DJ_ROUTE_REJECT_FIX] = {"rejectFix", "POST", "/api/v1/fixes/{id}/reject", DJ_ACCESS_WRITE, dj_handle_reject_fix,
                             "Record that a fix did not help", .result_schema = "StoredFix"},
    [DJ_ROUTE_MOVE_FIX] = {"moveFix", "POST", "/api/v1/fixes/{id}/move", DJ_ACCESS_WRITE, dj_handle_move_fix,
                           "Give a fix to another failure", .result_schema = "StoredFix", .takes = DJ_TAKES_JSON},
    [DJ_ROUTE_EDIT_FIX] = {"editFix", "PATCH", "/api/v1/fixes/{id}", DJ_ACCESS_WRITE, dj_handle_edit_fix,
                           "Change a fix's text", .result_schema = "StoredFix", .takes = DJ_TAKES_JSON},
    [DJ_ROUTE_REMOVE_FIX] = {"removeFix", "DELETE", "/api/v1/fixes/{id}", DJ_ACCESS_WRITE, dj_handle_remove_fix,
                             "Remove a fix", .result_schema = "StoredFix"},
    [DJ_ROUTE_MERGE] = {"merge", "POST", "/api/v1/merge", DJ_ACCESS_WRITE, dj_handle_merge,
                        "Merge the other failures into the first", .result_schema = "Failure", .takes = DJ_TAKES_JSON},
    [DJ_ROUTE_SPLIT] = {"split", "POST", "/api/v1/split", DJ_ACCESS_WRITE, dj_handle_split,
                        "Move reports out of a failure into one of their own, or undo the merge of failures",
                        .result_schema = "Failure", .takes = DJ_TAKES_JSON},
    [DJ_ROUTE_OPENAPI] = {"describe", "GET", "/api/v1/openapi.json", DJ_ACCESS_ANYONE, NULL, "This description",
                          .media_type = "application/json"},
    [DJ_ROUTE_HEALTH] = {"health", "GET", "/healthz", DJ_ACCESS_ANYONE, NULL, "Check that the database can be read",
                         .media_type = "text/plain"},
    [DJ_ROUTE_METRICS] = {"metrics", "GET", "/metrics", DJ_ACCESS_READ, dj_handle_stats, "Counters for Prometheus",
                          .media_type = "text/plain"},
    [DJ_ROUTE_PAGE] = {"page", "GET", "/", DJ_ACCESS_ANYONE, NULL, "The web page", .media_type = "text/html"},
    [DJ_ROUTE_PAGE_FILE] = {"pageFile", "GET", "/web/{id}", DJ_ACCESS_ANYONE, NULL,
                            "A file of the web page; the names may change", .media_type = "*/*"},
};

bool dj_route_split_path(const dj_route *route, dj_str *before, const char **after) {
    const char *slot = strstr(route->path, "{id}");
    *before = slot ? (dj_str){route->path, (size_t)(slot - route->path)} : dj_str_of(route->path);
    *after = slot ? slot + strlen("{id}") : "";
    return slot != NULL;
}

static bool path_matches(const dj_route *route, dj_str path, dj_str *id) {
    dj_str before;
    const char *after = NULL;
    *id = DJ_STR("");
    if (!dj_route_split_path(route, &before, &after)) {
        return dj_str_equal(path, before);
    }
    if (dj_str_equal(dj_str_slice(path, 0, before.len), before) && dj_str_ends(path, after)) {
        *id = dj_str_slice(path, before.len, path.len - strlen(after));
    }
    return id->len > 0;
}

const dj_route *dj_route_find(const char *method, dj_str path, dj_str *id, dj_buf *other_methods) {
    method = strcmp(method, "HEAD") == 0 ? "GET" : method;
    for (const dj_route *route = dj_routes; route < dj_routes + DJ_ROUTE_COUNT; route++) {
        if (!path_matches(route, path, id)) {
            continue;
        }
        if (strcmp(route->method, method) == 0) {
            return route;
        }
        dj_buf_printf(other_methods, "%s%s", other_methods->len ? ", " : "", route->method);
    }
    return NULL;
}
