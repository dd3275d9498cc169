/* Writes a route's arguments into a URL and a JSON body, as the rows of params/table.c say. */
#ifndef DJ_REMOTE_ENCODE_H
#define DJ_REMOTE_ENCODE_H

#include "params/routes.h"

/* Appends the path and the query. Only what was given is sent, so an older server sees no parameter that it lacks. */
dj_status dj_encode_url(const dj_route *route, const dj_args *args, dj_buf *url, dj_error *error);
/* Appends the body as one line. Sets `text_redacted` if secrets were removed from the field "text". */
dj_status dj_encode_json(const dj_route *route, const dj_args *args, dj_buf *body, bool *text_redacted,
                         dj_error *error);

#endif
