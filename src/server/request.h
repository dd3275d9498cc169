/* One request, from its headers to its line in the access log. */
#ifndef DJ_SERVER_REQUEST_H
#define DJ_SERVER_REQUEST_H

#include <stdatomic.h>

#include "server/libmicrohttpd.h"
#include "server/metrics.h"
#include "server/pool.h"
#include "server/server.h"

/* Each kind of work has its own pool of handles, so that a slow upload, say, does not hold up searches. */
typedef enum {
    DJ_POOL_TOKENS,
    DJ_POOL_READ,
    DJ_POOL_READ_LARGE,
    DJ_POOL_WRITE,
    DJ_POOL_WRITE_LARGE,
    DJ_POOL_COUNT
} dj_pool_kind;

/* What all requests share. */
typedef struct {
    dj_server_options options;
    dj_pool *pools[DJ_POOL_COUNT];
    dj_metrics *metrics;
    atomic_bool needs_tokens; /* never cleared, so revoking the last token does not open the server */
    atomic_bool stopping;
    atomic_size_t active_requests;
    atomic_ullong body_bytes; /* held by all requests together */
} dj_service;

/* libmicrohttpd's callbacks, with the service as their context. */
enum MHD_Result dj_request_advance(void *context, struct MHD_Connection *connection, const char *path,
                                   const char *method, const char *version, const char *bytes, size_t *size,
                                   void **state);
void dj_request_end(void *context, struct MHD_Connection *connection, void **state,
                    enum MHD_RequestTerminationCode how);

#endif
