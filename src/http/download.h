/* Fetching a public file. */
#ifndef DJ_HTTP_DOWNLOAD_H
#define DJ_HTTP_DOWNLOAD_H

#include "base/stream.h"

/*
 * Streams the file at an http or https address to the sink. It follows redirects, but never from https to http, and
 * sends no credentials. More than `limit` bytes give DJ_TOO_LARGE, and any answer but 200 is a failure, DJ_NOT_FOUND
 * for 404 and 410. After a failure the sink may hold part of the file, and the caller names the address.
 */
dj_status dj_http_download(const char *url, uint64_t limit, dj_writer *sink, dj_error *error);

#endif
