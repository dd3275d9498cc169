/* Counters in Prometheus's text format. Labels come from fixed lists, so no request can add a series of its own. */
#ifndef DJ_SERVER_METRICS_H
#define DJ_SERVER_METRICS_H

#include "params/routes.h"

typedef struct dj_metrics dj_metrics;

/* NULL when out of memory. Release it with free. Any thread may call the rest. */
dj_metrics *dj_metrics_new(void);
/* `route` is NULL for a request that had none. */
void dj_metrics_count_request(dj_metrics *metrics, const dj_route *route, unsigned status, double seconds);
/* Ignores a document with no verdict. */
void dj_metrics_count_verdict(dj_metrics *metrics, const cJSON *document);
/* `stats` is the document of dj_kb_stats. */
void dj_metrics_print(dj_metrics *metrics, const cJSON *stats, size_t active_requests, dj_buf *out);

#endif
