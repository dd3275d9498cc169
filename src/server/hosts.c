#include "server/hosts.h"

#include <stdio.h>

enum { LONGEST_HOST = 1024 };

/* The port is -1 if there is none. */
static bool split_authority(dj_str text, dj_str *host, int64_t *port) {
    bool bracketed = dj_str_starts(text, "[");
    size_t end = dj_str_find_char(text, bracketed ? ']' : ':');
    *host = dj_str_slice(text, bracketed, end);
    *port = -1;
    if (end == DJ_ABSENT) {
        return !bracketed;
    }
    dj_str rest = dj_str_from(text, end + bracketed);
    return rest.len == 0 ||
           (rest.ptr[0] == ':' && dj_str_to_int(dj_str_from(rest, 1), port) && *port >= 0 && *port <= UINT16_MAX);
}

dj_str dj_host_of(dj_str authority) {
    dj_str host;
    int64_t port = 0;
    return split_authority(authority, &host, &port) ? host : DJ_STR("");
}

dj_host_type dj_host_classify(dj_str host) {
    if (dj_str_equal_nocase(host, DJ_STR("localhost"))) {
        return DJ_HOST_LOOPBACK;
    }
    char text[DJ_LONGEST_IP];
    dj_endpoint endpoint;
    snprintf(text, sizeof text, "%.*s", DJ_FMT(host));
    if (host.len >= sizeof text || !dj_os_parse_ip(text, &endpoint)) {
        return DJ_HOST_NAME;
    }
    return endpoint.is_loopback ? DJ_HOST_LOOPBACK : DJ_HOST_IP;
}

dj_status dj_listen_address_resolve(const char *text, dj_endpoint *address, dj_error *error) {
    dj_str host;
    int64_t port = 0;
    if (!split_authority(dj_str_of(text), &host, &port) || port < 0 || host.len == 0 || host.len > LONGEST_HOST) {
        return DJ_FAIL(error, DJ_INVALID, "expected HOST:PORT, such as 127.0.0.1:3352 or [::1]:3352");
    }
    char name[LONGEST_HOST + 1];
    snprintf(name, sizeof name, "%.*s", DJ_FMT(host));
    return dj_os_resolve(name, (uint16_t)port, address, error);
}
