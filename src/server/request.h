/* One request, from its headers to its line in the access log. */
#ifndef DJ_SERVER_REQUEST_H
#define DJ_SERVER_REQUEST_H

#include <stdatomic.h>

#include "server/libmicrohttpd.h"
#include "server/metrics.h"
#include "server/pool.h"
#include "server/server.h"

/* Each kind of work has handles of its own, so that a long wait in one lane holds up no other. */
typedef enum {
    DJ_LANE_TOKENS,
    DJ_LANE_READ,
    DJ_LANE_READ_LARGE,
    DJ_LANE_WRITE,
    DJ_LANE_WRITE_LARGE,
    DJ_LANE_COUNT
} dj_lane;

/* What all requests share. */
typedef struct {
    dj_server_options options;
    dj_pool *lanes[DJ_LANE_COUNT];
    dj_metrics *metrics;
    atomic_bool needs_tokens; /* never cleared, so that revoking the last token opens nothing */
    atomic_bool stopping;
    atomic_size_t in_hand;
    atomic_ullong body_bytes; /* held by all requests together */
} dj_service;

/* libmicrohttpd's callbacks, with the service as their context. */
enum MHD_Result dj_request_advance(void *context, struct MHD_Connection *connection, const char *path,
                                   const char *method, const char *version, const char *bytes, size_t *size,
                                   void **state);
void dj_request_end(void *context, struct MHD_Connection *connection, void **state,
                    enum MHD_RequestTerminationCode how);

#endif
