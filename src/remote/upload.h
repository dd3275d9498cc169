/* A request's body, gzipped and kept in a spool, since its size must be known before it is sent. */
#ifndef DJ_REMOTE_UPLOAD_H
#define DJ_REMOTE_UPLOAD_H

#include <zlib.h>

#include "base/spool.h"
#include "kb/kb.h"

/* A constant boundary is safe: each part is gzipped or is one line of JSON, so it cannot hold the boundary line. */
#define DJ_FORM_BOUNDARY "dejafail-7b1e5c90d4a3f6828c0d"
#define DJ_FORM_PART_END "\r\n"

typedef struct {
    dj_writer writer;
    z_stream stream; /* opened by the first write, so that empty input gives empty output */
    dj_spool *spool;
} dj_gzip;

/* It must not move once it has been written to. */
dj_gzip dj_gzip_into(dj_spool *spool);
/* Ends the stream and frees it. An earlier failure, given as `status`, is passed on. */
dj_status dj_gzip_finish(dj_gzip *gzip, dj_status status, dj_error *error);

/* Appends the log, redacted and gzipped. `key` is as for dj_kb_redact. */
dj_status dj_upload_add_log(dj_spool *spool, const dj_input *log, dj_buf *key, dj_error *error);
/* Starts the next part of a multipart form; a NULL name ends the form. */
dj_status dj_upload_start_part(dj_spool *spool, const char *name, dj_error *error);

#endif
