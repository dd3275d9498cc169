/* What goes back to the client, always under the same security headers. */
#ifndef DJ_SERVER_RESPONSE_H
#define DJ_SERVER_RESPONSE_H

#include "base/json.h"
#include "server/libmicrohttpd.h"

/* Start from {0}. */
typedef struct {
    unsigned status;
    const char *content_type;
    dj_buf content;
    dj_buf allow;  /* the methods for a 405 */
    char etag[24]; /* empty for what must not be cached */
} dj_response;

void dj_response_json(dj_response *response, const cJSON *document);
void dj_response_error(dj_response *response, unsigned status, const dj_error *error);
/* The HTTP status of a failed call of kb/kb.h. */
unsigned dj_response_status_of(dj_status status);
/* One of the web page's files. */
void dj_response_file(dj_response *response, dj_str name);
/* Lets the client cache a 200 response, and turns it into a 304 if `if_none_match` says that the client has it. */
void dj_response_allow_caching(dj_response *response, dj_str if_none_match);

enum MHD_Result dj_response_send(dj_response *response, struct MHD_Connection *connection, bool close_after);
void dj_response_free(dj_response *response);

#endif
