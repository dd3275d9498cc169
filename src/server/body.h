/* A request's body, kept whole before any work starts on it. A form's parts are kept one after another. */
#ifndef DJ_SERVER_BODY_H
#define DJ_SERVER_BODY_H

#include "base/spool.h"
#include "params/routes.h"
#include "server/libmicrohttpd.h"

enum { DJ_BODY_MOST_PARTS = 64 };

typedef struct {
    dj_part_type type;
    uint64_t start;
    uint64_t end;
} dj_form_part;

typedef struct {
    dj_spool spool;
    struct MHD_PostProcessor *form;
    unsigned allowed; /* a bit for each type of part */
    dj_form_part parts[DJ_BODY_MOST_PARTS];
    size_t part_count;
    dj_status status;
    dj_error error;
} dj_body;

/* A body that is no multipart form is one part of type `plain`. The body must not move afterwards. */
void dj_body_begin(dj_body *body, struct MHD_Connection *connection, dj_part_type plain, unsigned allowed);
/* A failure sticks, and dj_body_end gives it. */
void dj_body_add(dj_body *body, dj_str bytes);
dj_status dj_body_end(dj_body *body, dj_error *error);
void dj_body_free(dj_body *body);

/* NULL if there is none. */
const dj_form_part *dj_body_find(const dj_body *body, dj_part_type type);
dj_spool_reader dj_body_reader(const dj_body *body, const dj_form_part *part);

#endif
