#include "server/response.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/embedded.h"

extern const dj_embedded dj_embedded_web;

static const struct {
    const char *name;
    const char *value;
} common_headers[] = {
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "
     "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Dejafail-Version", DJ_VERSION},
    {"Referrer-Policy", "same-origin"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
};

static const struct {
    const char *ending;
    const char *type;
} content_types[] = {
    {".html", "text/html; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".svg", "image/svg+xml"},
};

void dj_response_json(dj_response *response, const cJSON *document) {
    response->status = MHD_HTTP_OK;
    response->content_type = "application/json";
    dj_json_print(&response->content, document);
}

void dj_response_error(dj_response *response, unsigned status, const dj_error *error) {
    cJSON *document = cJSON_CreateObject();
    dj_json_add_text(document, "error", error->message);
    dj_buf_free(&response->content);
    response->content = (dj_buf){0};
    dj_response_json(response, document);
    response->status = status;
    cJSON_Delete(document);
}

unsigned dj_response_status_of(dj_status status) {
    switch (status) {
    case DJ_INVALID:
        return MHD_HTTP_BAD_REQUEST;
    case DJ_NOT_FOUND:
        return MHD_HTTP_NOT_FOUND;
    case DJ_TOO_LARGE:
        return MHD_HTTP_CONTENT_TOO_LARGE;
    case DJ_READ_ONLY:
        return MHD_HTTP_FORBIDDEN;
    default:
        return MHD_HTTP_INTERNAL_SERVER_ERROR;
    }
}

void dj_response_file(dj_response *response, dj_str name) {
    const dj_embedded_file *file = dj_embedded_web.files;
    while (file->name && !dj_str_is(name, file->name)) {
        file++;
    }
    if (!file->name) {
        dj_response_error(response, MHD_HTTP_NOT_FOUND, &(dj_error){"no such file"});
        return;
    }
    for (size_t i = 0; i < DJ_COUNT(content_types); i++) {
        if (dj_str_ends(name, content_types[i].ending)) {
            response->content_type = content_types[i].type;
        }
    }
    response->status = MHD_HTTP_OK;
    dj_buf_add(&response->content, file->content);
}

void dj_response_allow_caching(dj_response *response, dj_str if_none_match) {
    if (response->status == MHD_HTTP_OK) {
        snprintf(response->etag, sizeof response->etag, "\"%016" PRIx64 "\"",
                 dj_str_hash(dj_buf_str(&response->content), 0));
        response->status = dj_str_has(if_none_match, response->etag) ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK;
    }
}

static bool add_header(struct MHD_Response *reply, const char *name, const char *value) {
    return !value || !*value || dj_mhd.add_response_header(reply, name, value) == MHD_YES;
}

static bool add_headers(struct MHD_Response *reply, const dj_response *response, bool close_after) {
    bool ok = true;
    for (size_t i = 0; i < DJ_COUNT(common_headers); i++) {
        ok = ok && add_header(reply, common_headers[i].name, common_headers[i].value);
    }
    return ok && add_header(reply, "Content-Type", response->content_type) &&
           add_header(reply, "ETag", response->etag) &&
           add_header(reply, "Cache-Control", response->etag[0] ? "no-cache" : "no-store") &&
           add_header(reply, "Allow", response->status == MHD_HTTP_METHOD_NOT_ALLOWED ? response->allow.ptr : NULL) &&
           add_header(reply, "WWW-Authenticate", response->status == MHD_HTTP_UNAUTHORIZED ? "Bearer" : NULL) &&
           add_header(reply, "Connection", close_after ? "close" : NULL);
}

enum MHD_Result dj_response_send(dj_response *response, struct MHD_Connection *connection, bool close_after) {
    dj_error error;
    if (dj_buf_check(&response->content, &error) != DJ_OK) {
        dj_response_error(response, MHD_HTTP_INTERNAL_SERVER_ERROR, &error);
    }
    struct MHD_Response *reply =
        dj_mhd.create_response_from_buffer(response->content.len, response->content.ptr, MHD_RESPMEM_MUST_COPY);
    if (!reply) {
        return MHD_NO;
    }
    bool ok = add_headers(reply, response, close_after) && dj_mhd.queue_response(connection, response->status, reply);
    dj_mhd.destroy_response(reply);
    return ok ? MHD_YES : MHD_NO;
}

void dj_response_free(dj_response *response) {
    dj_buf_free(&response->content);
    dj_buf_free(&response->allow);
}
