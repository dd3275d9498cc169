/* What the server parses itself: paths, and the Host and Origin headers. The input's lines stand for these. */
#include <stdlib.h>

#include "fuzz.h"
#include "server/guard.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    dj_str rest = {(const char *)data, size};
    dj_str path = {0};
    dj_requester requester = {0};
    dj_str_next_line(&rest, &path);
    dj_str_next_line(&rest, &requester.host);
    dj_str_next_line(&rest, &requester.origin);

    dj_str id;
    dj_buf methods = {0};
    dj_route_find("POST", path, &id, &methods);
    dj_buf_free(&methods);

    dj_error error;
    dj_policy policy = {.needs_tokens = true, .public_read = true};
    dj_guard(&policy, &requester, DJ_ACCESS_READ, &error);
    if (dj_guard(&policy, &requester, DJ_ACCESS_WRITE, &error) == 0) {
        abort(); /* no header stands in for a token */
    }
    return 0;
}
