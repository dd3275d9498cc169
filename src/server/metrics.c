#include "server/metrics.h"

#include <stdatomic.h>
#include <stdlib.h>

/* The upper bounds of the duration histogram's buckets, in seconds. */
static const double bounds[] = {0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60};
/* 499 is the customary code for a client that left before its answer. */
static const unsigned statuses[] = {200, 304, 400, 401, 403, 404, 405, 413, 415, 499, 500, 503};
static const char *const verdicts[] = {"known", "partly-known", "related", "new", "no-cause", "no-failure"};

typedef struct {
    atomic_ullong by_status[DJ_COUNT(statuses)];
    atomic_ullong by_duration[DJ_COUNT(bounds) + 1];
    atomic_ullong microseconds;
} route_counts;

struct dj_metrics {
    route_counts routes[DJ_ROUTE_COUNT + 1];
    atomic_ullong by_verdict[DJ_COUNT(verdicts)];
};

dj_metrics *dj_metrics_new(void) {
    return calloc(1, sizeof(dj_metrics));
}

void dj_metrics_count_request(dj_metrics *metrics, const dj_route *route, unsigned status, double seconds) {
    route_counts *counts = &metrics->routes[route ? route - dj_routes : DJ_ROUTE_COUNT];
    for (size_t i = 0; i < DJ_COUNT(statuses); i++) {
        if (statuses[i] == status) {
            counts->by_status[i]++;
        }
    }
    size_t bucket = 0;
    while (bucket < DJ_COUNT(bounds) && seconds > bounds[bucket]) {
        bucket++;
    }
    counts->by_duration[bucket]++;
    counts->microseconds += (unsigned long long)(seconds * 1e6);
}

void dj_metrics_count_verdict(dj_metrics *metrics, const cJSON *document) {
    for (size_t i = 0; i < DJ_COUNT(verdicts); i++) {
        if (dj_str_is(dj_json_str(document, "verdict"), verdicts[i])) {
            metrics->by_verdict[i]++;
        }
    }
}

static void describe(dj_buf *out, const char *name, const char *type, const char *help) {
    dj_buf_printf(out, "# HELP dejafail_%s %s\n# TYPE dejafail_%s %s\n", name, help, name, type);
}

static void start_series(dj_buf *out, const char *name, size_t route) {
    bool known = route < DJ_ROUTE_COUNT;
    dj_buf_printf(out, "dejafail_%s{method=\"%s\",route=\"%s\"", name, known ? dj_routes[route].method : "other",
                  known ? dj_routes[route].path : "other");
}

static void print_statuses(route_counts *counts, size_t route, dj_buf *out) {
    for (size_t i = 0; i < DJ_COUNT(statuses); i++) {
        unsigned long long count = counts->by_status[i];
        if (count) {
            start_series(out, "requests_total", route);
            dj_buf_printf(out, ",status=\"%u\"} %llu\n", statuses[i], count);
        }
    }
}

static void print_durations(route_counts *counts, size_t route, dj_buf *out) {
    unsigned long long total = 0;
    for (size_t i = 0; i <= DJ_COUNT(bounds); i++) {
        total += counts->by_duration[i];
        start_series(out, "request_duration_seconds_bucket", route);
        if (i < DJ_COUNT(bounds)) {
            dj_buf_printf(out, ",le=\"%g\"} %llu\n", bounds[i], total);
        } else {
            dj_buf_printf(out, ",le=\"+Inf\"} %llu\n", total);
        }
    }
    start_series(out, "request_duration_seconds_sum", route);
    dj_buf_printf(out, "} %.6f\n", (double)counts->microseconds / 1e6);
    start_series(out, "request_duration_seconds_count", route);
    dj_buf_printf(out, "} %llu\n", total);
}

static void print_gauge(dj_buf *out, const char *name, const char *help, int64_t value) {
    describe(out, name, "gauge", help);
    dj_buf_printf(out, "dejafail_%s %lld\n", name, (long long)value);
}

void dj_metrics_print(dj_metrics *metrics, const cJSON *stats, size_t active_requests, dj_buf *out) {
    describe(out, "requests_total", "counter", "Requests that have ended.");
    for (size_t route = 0; route <= DJ_ROUTE_COUNT; route++) {
        print_statuses(&metrics->routes[route], route, out);
    }
    describe(out, "request_duration_seconds", "histogram", "Time from a request's headers to the end of its answer.");
    for (size_t route = 0; route <= DJ_ROUTE_COUNT; route++) {
        if (metrics->routes[route].microseconds) {
            print_durations(&metrics->routes[route], route, out);
        }
    }
    describe(out, "verdicts_total", "counter", "Logs matched.");
    for (size_t i = 0; i < DJ_COUNT(verdicts); i++) {
        dj_buf_printf(out, "dejafail_verdicts_total{verdict=\"%s\"} %llu\n", verdicts[i],
                      (unsigned long long)metrics->by_verdict[i]);
    }
    print_gauge(out, "requests_in_flight", "Requests in hand.", (int64_t)active_requests);
    print_gauge(out, "reports", "Reports stored.", dj_json_int(stats, "reports"));
    print_gauge(out, "failures", "Failures stored.", dj_json_int(stats, "failures"));
    print_gauge(out, "fixes", "Fixes stored.", dj_json_int(stats, "fixes"));
}
