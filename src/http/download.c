#include "http/download.h"

#include "http/client.h"

dj_status dj_http_download(const char *url, uint64_t limit, dj_writer *sink, dj_error *error) {
    dj_http *http = NULL;
    DJ_TRY(dj_http_open(&(dj_http_options){.origin = url}, &http, error));
    dj_http_request request = {
        .url = url, .follow_redirects = true, .refuse_login = true, .limit = limit, .sink = sink};
    dj_http_response response;
    dj_status status = dj_http_send(http, &request, &response, error);
    if (status == DJ_OK && response.status != 200) {
        bool is_gone = response.status == 404 || response.status == 410;
        status = DJ_FAIL(error, is_gone ? DJ_NOT_FOUND : DJ_IO, "the server answered %ld%s", response.status,
                         is_gone ? " (no such file)" : "");
    }
    dj_http_response_free(&response);
    dj_http_close(http);
    return status;
}
