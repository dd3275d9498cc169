#include "remote/upload.h"

#include <stdio.h>

static dj_status compress_more(dj_gzip *gzip, dj_str bytes, int flush, dj_error *error) {
    char block[16 << 10];
    z_stream *stream = &gzip->stream;
    stream->next_in = (Bytef *)bytes.ptr;
    stream->avail_in = (uInt)bytes.len;
    do {
        stream->next_out = (Bytef *)block;
        stream->avail_out = sizeof block;
        deflate(stream, flush);
        DJ_TRY(dj_spool_add(gzip->spool, (dj_str){block, sizeof block - stream->avail_out}, error));
    } while (stream->avail_out == 0);
    return DJ_OK;
}

static dj_status write_gzip(dj_writer *self, dj_str bytes, dj_error *error) {
    enum { GZIP_HEADER = 16, MEMORY_LEVEL = 8, MOST_AT_ONCE = 1 << 30 };
    dj_gzip *gzip = (dj_gzip *)self;
    /* Logs are so repetitive that the fastest level compresses them nearly as well as the best. */
    if (bytes.len && !gzip->stream.state &&
        deflateInit2(&gzip->stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + GZIP_HEADER, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
        return DJ_FAIL_MEMORY(error);
    }
    for (; bytes.len; bytes = dj_str_from(bytes, MOST_AT_ONCE)) {
        DJ_TRY(compress_more(gzip, dj_str_slice(bytes, 0, MOST_AT_ONCE), Z_NO_FLUSH, error));
    }
    return DJ_OK;
}

dj_gzip dj_gzip_into(dj_spool *spool) {
    return (dj_gzip){.writer = {write_gzip}, .spool = spool};
}

dj_status dj_gzip_finish(dj_gzip *gzip, dj_status status, dj_error *error) {
    if (status == DJ_OK && gzip->stream.state) {
        status = compress_more(gzip, DJ_STR(""), Z_FINISH, error);
    }
    deflateEnd(&gzip->stream);
    return status;
}

dj_status dj_upload_add_log(dj_spool *spool, const dj_input *log, dj_buf *key, dj_error *error) {
    dj_gzip gzip = dj_gzip_into(spool);
    return dj_gzip_finish(&gzip, dj_kb_redact(log, &gzip.writer, key, error), error);
}

dj_status dj_upload_start_part(dj_spool *spool, const char *name, dj_error *error) {
    char head[160];
    const char *end_of_part = spool->size ? DJ_FORM_PART_END : "";
    if (name) {
        snprintf(head, sizeof head, "%s--" DJ_FORM_BOUNDARY "\r\nContent-Disposition: form-data; name=\"%s\"\r\n\r\n",
                 end_of_part, name);
    } else {
        snprintf(head, sizeof head, "%s--" DJ_FORM_BOUNDARY "--\r\n", end_of_part);
    }
    return dj_spool_add(spool, dj_str_of(head), error);
}
